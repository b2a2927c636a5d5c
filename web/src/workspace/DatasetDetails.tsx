import type { Dataset } from "../api/types";
import { chooseFiles } from "../app/Uploads";
import { formatCount } from "../lib/format";
import { Facts, Notes } from "../ui/Facts";
import { Icon } from "../ui/Icon";
import { Link } from "../ui/Link";
import { datasetUrl } from "./urls";

export function DatasetDetails({ dataset }: { dataset: Dataset }) {
  const { report } = dataset;
  return (
    <section class="stack">
      <h3>How the data were read</h3>
      <Facts
        facts={[
          [dataset.files.length === 1 ? "File" : "Files", dataset.files.join(", ")],
          ["Rows read", report && formatCount(report.read)],
          ["Rows kept", report && formatCount(report.kept)],
          ["Rows skipped", report && formatCount(report.skipped)],
        ]}
      />
      <Notes notes={report?.notes ?? []} />
      <div class="row">
        <Link class="button" href={`${datasetUrl(dataset.id)}?panel=details`}>
          <Icon name="table" />
          See the table
        </Link>
        <button type="button" class="button" onClick={() => chooseFiles(dataset.id)}>
          <Icon name="plus" />
          Add files
        </button>
      </div>
    </section>
  );
}
