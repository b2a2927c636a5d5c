import { answers, jobs } from "../api";
import type { Agreement } from "../api/types";
import { useLoad } from "../lib/async";
import { formatMoment, plural } from "../lib/format";
import { setQuery, useQuery } from "../lib/router";
import { Picture } from "../picture/Picture";
import type { Shown } from "../result/shown";
import { useChoices } from "../settings/choices";
import { Answer } from "../ui/Answer";
import { Button } from "../ui/Button";
import { Segmented } from "../ui/Segmented";
import { Select } from "../ui/Select";
import { Awaiting, Notice } from "../ui/Status";
import { describeJob } from "../workspace/jobs";
import { describeAgreement, labelColumn, mismatches, pinsOf } from "./agreement";
import { CrossTable } from "./CrossTable";
import "./compare.css";

const MOST_RUNS = 100;

interface Rival {
  /** As it goes in the URL. */
  value: string;
  title: string;
  /** In a sentence. */
  name: string;
  /** What one of its groups is called. */
  noun: string;
  load(query: { m: number; x?: string; y?: string }): Promise<Agreement>;
}

/** What the result can be compared with, the most likely first. */
function useRivals({ dataset, job }: Shown) {
  const choices = useChoices().data;
  const runs = useLoad(() => jobs.list({ dataset_id: dataset.id, offset: 0, limit: MOST_RUNS }), []);
  const label = labelColumn(dataset);
  const byColumn = (column: string): Rival => ({
    value: `column:${column}`,
    title: `Column ${column}`,
    name: column,
    noun: "Class",
    load: (query) => answers.classes(job.id, { ...query, column }),
  });
  const others = runs.data?.items.filter(({ id, status }) => status === "done" && id !== job.id) ?? [];
  const rivals: Rival[] = [
    ...(label ? [byColumn(label)] : []),
    ...others.map((other) => ({
      value: other.id,
      title: `${plural(other.outcome?.m ?? 0, "cluster")} · ${describeJob(other, choices)} · ${formatMoment(other.created_at)}`,
      name: "the other run",
      noun: "Other run",
      load: (query: { m: number }) => answers.compare(job.id, other.id, query),
    })),
    ...dataset.columns
      .filter(({ name, type }) => name !== label && (type === "category" || type === "boolean"))
      .map(({ name }) => byColumn(name)),
  ];
  return { ...runs, rivals };
}

function describePlaces(agreement: Agreement): string {
  const { missing, surplus } = mismatches(agreement);
  if (missing.length + surplus.length === 0) return "Every cluster has its counterpart.";
  const parts = [
    missing.length > 0 && `lacks ${plural(missing.length, "cluster")}`,
    surplus.length > 0 && `has ${plural(surplus.length, "surplus cluster")}`,
  ];
  return `This run ${parts.filter(Boolean).join(" and ")}.`;
}

function Measures({ agreement }: { agreement: Agreement }) {
  const measures = [
    ["Centroid index", String(agreement.centroid_index), "Misplaced clusters"],
    ["Adjusted Rand", agreement.adjusted_rand.toFixed(2), "1 is the same, 0 is chance"],
    ["NMI", agreement.nmi.toFixed(2), "Shared information"],
    ["Pair sets index", agreement.pair_sets_index.toFixed(2), "All sizes count alike"],
  ];
  return (
    <dl class="measures">
      {measures.map(([name, value, hint]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>
            <strong>{value}</strong> <span class="hint">{hint}</span>
          </dd>
        </div>
      ))}
    </dl>
  );
}

export function Compare(shown: Shown) {
  const { summary, x, y } = shown.frame;
  const query = useQuery();
  const { rivals, ...runs } = useRivals(shown);
  const rival = runs.data && (rivals.find(({ value }) => value === query.get("with")) ?? rivals[0]);
  const at = { m: summary.m, ...(summary.layout.kind === "plot" && { x, y }) };
  const { data, ...loaded } = useLoad(
    async () => rival && { rival, agreement: await rival.load(at) },
    [rival?.value, at],
  );
  const asPicture = query.get("as") === "picture";

  if (!runs.data) return <Awaiting what="The comparison" {...runs} />;
  if (!rival) {
    return (
      <Notice title="Nothing to compare with yet">
        <p class="muted">
          Run again with other settings, or give a column of known classes the role Known class under Data.
        </p>
        <Button onClick={() => setQuery({ panel: "settings" })}>Open the settings</Button>
      </Notice>
    );
  }
  const agreement = data?.rival.value === rival.value && !loaded.error ? data.agreement : undefined;
  return (
    <>
      <Answer
        title={`${agreement ? describeAgreement(agreement) : "Comparing"} with ${rival.name}`}
        detail={agreement && `${describePlaces(agreement)} ${plural(agreement.rows, "row")} compared.`}
      >
        <div class="rival">
          <Select
            label="Compare with"
            options={rivals.map(({ value, title }) => [value, title])}
            value={rival.value}
            onChange={(value) => setQuery({ with: value })}
          />
        </div>
        <Segmented
          label="Comparison"
          options={{ table: "Table", picture: "Picture" }}
          value={asPicture ? "picture" : "table"}
          onChange={(next) => setQuery({ as: next === "table" ? null : next })}
        />
      </Answer>
      {!agreement && <Awaiting what="The comparison" {...loaded} />}
      {agreement && <Measures agreement={agreement} />}
      {agreement && !asPicture && <CrossTable {...shown} agreement={agreement} corner={rival.noun} />}
      {agreement && asPicture && (
        <>
          <p class="row wrap hint pin-legend">
            <span class="pin theirs" /> A centre of {rival.name}
            <span class="pin missing">−</span> Missing from this run
            <span class="pin surplus">+</span> Surplus in this run
          </p>
          <Picture {...shown} pins={pinsOf(agreement)} />
        </>
      )}
    </>
  );
}
