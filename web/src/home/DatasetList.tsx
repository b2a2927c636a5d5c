import { datasets } from "../api";
import type { Dataset } from "../api/types";
import { formatMoment, plural } from "../lib/format";
import { usePaged } from "../lib/paging";
import { DeleteButton } from "../ui/DeleteButton";
import { Icon } from "../ui/Icon";
import { Link } from "../ui/Link";
import { Pager } from "../ui/Pager";
import { Alert } from "../ui/Status";
import { JobList } from "../workspace/JobList";
import { datasetUrl } from "../workspace/urls";

function describe({ status, rows, columns }: Dataset): string {
  if (status === "importing") return "Being read";
  if (status === "failed") return "Could not be read";
  return `${plural(rows ?? 0, "row")} · ${plural(columns.length, "column")}`;
}

export function DatasetList() {
  const { data, error, pager, reload } = usePaged(datasets.list, 8, []);
  return (
    <section>
      <h2>Your data</h2>
      <Alert message={error} />
      {data?.total === 0 && (
        <p class="muted">Nothing yet. Your files and their results will be listed here.</p>
      )}
      <ul class="datasets">
        {data?.items.map((dataset) => (
          <li key={dataset.id}>
            <div class="entry">
              <Link href={datasetUrl(dataset.id)}>
                <Icon name={dataset.status === "failed" ? "alert" : "table"} />
                <strong class="truncate">{dataset.name}</strong>
                <span class="muted">
                  {describe(dataset)} · {formatMoment(dataset.created_at)}
                </span>
              </Link>
              <DeleteButton
                what={dataset.name}
                consequence="The data and all their results are removed from the server. This cannot be undone."
                onDelete={() => datasets.delete(dataset.id).then(reload)}
              />
            </div>
            {dataset.status !== "failed" && <JobList datasetId={dataset.id} limit={3} />}
          </li>
        ))}
      </ul>
      <Pager {...pager} />
    </section>
  );
}
