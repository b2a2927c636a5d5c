import { answers } from "../api";
import { useLoad } from "../lib/async";
import { setQuery } from "../lib/router";
import type { Shown } from "../result/shown";
import { describeAgreement, labelColumn } from "./agreement";

/** How the clusters agree with known classes, if the data have any. Compare tells why when that cannot be said. */
export function ClassesLine({ dataset, job, frame: { summary } }: Shown) {
  const column = job.revision === dataset.revision ? labelColumn(dataset) : undefined;
  const { m } = summary;
  const { data } = useLoad(
    async () => (column ? answers.classes(job.id, { m, column }) : undefined),
    [m, column],
  );
  if (!column) return null;
  return (
    <p class="row muted">
      <span class="truncate">
        {data ? `${describeAgreement(data)} with` : "Known classes in"} {column}.
      </span>
      <button type="button" class="link" onClick={() => setQuery({ view: "compare", with: null })}>
        Compare
      </button>
    </p>
  );
}
