import { answers } from "../api";
import type { Moves, Paging } from "../api/types";
import { useLoad } from "../lib/async";
import { formatCount, formatShare, plural } from "../lib/format";
import { pointable } from "../result/marks";
import type { Shown } from "../result/shown";
import { RowsTable } from "../table/RowsTable";
import { Answer } from "../ui/Answer";
import { Link } from "../ui/Link";
import { Awaiting } from "../ui/Status";
import { ClusterTag } from "../ui/Swatch";
import { jobUrl } from "../workspace/urls";
import "./changes.css";

const MOST_FLOWS = 6;

function describe({ matched_by: matchedBy, compared, total, new: added }: Moves): [string, string] {
  if (matchedBy === null) {
    return [
      "The clusters carry on, but rows cannot be followed",
      "To list the rows that moved, both files need an id column of the same name, with no id repeated.",
    ];
  }
  const by = matchedBy === "row" ? "" : `, matched by ${matchedBy}`;
  const fresh = added > 0 ? `${plural(added, "new row")} joined.` : "";
  return [
    total > 0 ? `${plural(total, "row")} moved to another cluster` : "No row moved to another cluster",
    `${plural(compared, "row")} took part both times${by}${total > 0 ? `, and ${formatShare(total / compared)} of them moved` : ""}. ${fresh}`,
  ];
}

export function Changes({ dataset, job, frame: { summary }, marks }: Shown) {
  const { m, edits, clusters } = summary;
  const { data, ...loaded } = useLoad(() => answers.moves(job.id, { m, offset: 0, limit: 1 }), [m, edits]);
  if (!data || loaded.error) return <Awaiting what="The changes" {...loaded} />;

  const tag = ({ key, name }: { key: number; name: string }) => (
    <ClusterTag cluster={clusters.find((cluster) => cluster.key === key)} name={name} />
  );
  async function load(paging: Paging) {
    const { total, items } = await answers.moves(job.id, { ...paging, m });
    return {
      total,
      rows: items.map(({ row }) => row),
      lead: items.map(({ before, after }) => [tag(before), tag(after)]),
    };
  }

  const [title, detail] = describe(data);
  return (
    <>
      <Answer title={title} detail={detail}>
        <Link class="button" href={jobUrl(job.previous_job_id ?? job.id)}>
          Open the earlier result
        </Link>
      </Answer>
      {data.total > 0 && (
        <>
          <ul class="flows" aria-label="Largest moves">
            {data.flows.slice(0, MOST_FLOWS).map(({ before, after, rows }) => (
              <li key={`${before.key} ${after.key}`} {...pointable(marks, after.key)}>
                <strong>{formatCount(rows)}</strong>
                {tag(before)}
                <span class="muted">to</span>
                {tag(after)}
              </li>
            ))}
          </ul>
          <RowsTable
            title={<h3>The rows that moved</h3>}
            columns={dataset.columns}
            lead={["From", "To"]}
            load={load}
            inputs={[m, edits]}
          />
        </>
      )}
    </>
  );
}
