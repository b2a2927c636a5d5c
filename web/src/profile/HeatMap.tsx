import type { ProfileColumn } from "../api/types";
import { formatShare, formatValue } from "../lib/format";
import { usePlace } from "../lib/paging";
import type { Shown } from "../result/shown";
import { ClusterMatrix, type MatrixRow, tint } from "../table/ClusterMatrix";
import { Answer } from "../ui/Answer";
import { Bar } from "../ui/Bar";
import { Pager } from "../ui/Pager";
import { Awaiting, Notice } from "../ui/Status";
import { colorOf, contrast, strengthOf, useProfile } from "./traits";
import "./profile.css";

const PAGE_COLUMNS = 25;
const SCALE = [-1, -0.66, -0.33, 0, 0.33, 0.66, 1];

function Legend() {
  return (
    <div class="row hint heat-legend">
      Below average
      <span>
        {SCALE.map((score) => (
          <span key={score} style={{ background: tint(colorOf({ score }), Math.abs(score)) }} />
        ))}
      </span>
      Above
    </div>
  );
}

function ColumnTitle({ name, used, separation }: ProfileColumn) {
  return (
    <div
      class="heat-title"
      title={`${name}: ${formatShare(separation)} of its variation lies between the clusters`}
    >
      <span class="truncate">
        {name} {!used && <span class="hint">not used</span>}
      </span>
      <Bar share={separation} color="var(--muted)" />
    </div>
  );
}

export function HeatMap(shown: Shown) {
  const { data: profile, ...loaded } = useProfile(shown);
  const { start: offset, pager } = usePlace(profile?.columns.length ?? 0, PAGE_COLUMNS);
  if (!profile || loaded.error) return <Awaiting what="The profile" {...loaded} />;
  if (profile.columns.length === 0) {
    return (
      <Notice title="No columns to profile">
        <p class="muted">
          A profile compares the clusters by numbers and categories. Give a column the role Feature under
          Data, and cluster again.
        </p>
      </Notice>
    );
  }

  const traits = new Map(profile.clusters.map(({ key, traits }) => [key, traits]));
  const rows = profile.columns.slice(offset, offset + PAGE_COLUMNS).map(
    (column, at): MatrixRow => ({
      key: column.name,
      title: <ColumnTitle {...column} />,
      lead: formatValue(column.average, column.type),
      cell({ key }) {
        const trait = traits.get(key)?.[offset + at];
        if (!trait) return { content: null };
        const { own, usual } = contrast(trait, column);
        return {
          content: (
            <>
              {formatValue(trait.value, column.type)}
              {trait.share !== null && <small>{formatShare(trait.share)}</small>}
            </>
          ),
          background: tint(colorOf(trait), strengthOf(trait)),
          title: `${column.name}: ${own}, against ${usual} in all the rows`,
        };
      },
    }),
  );

  return (
    <section class="heat-map" data-snapshot aria-busy={loaded.loading}>
      <Answer
        title="What sets the clusters apart"
        detail="Means and most common values. The columns that separate the clusters most come first."
      >
        <Legend />
        <Pager {...pager} />
      </Answer>
      <div class="answer-body">
        <ClusterMatrix {...shown} label="Profile" corner="Column" lead="Average" rows={rows} />
      </div>
    </section>
  );
}
