import type { ComponentChildren } from "preact";
import type { Cluster } from "../api/types";
import { send } from "../app/Uploads";
import { ExportMenu } from "../export/ExportMenu";
import { chooseFiles } from "../lib/files";
import { ClusterList, type Listing } from "../result/ClusterList";
import { ResultDetails } from "../result/ResultDetails";
import type { Shown } from "../result/shown";
import { Button } from "../ui/Button";
import { Alert } from "../ui/Status";
import { sameAgain } from "../workspace/rerun";
import { runUrl } from "../workspace/urls";
import { Workspace } from "../workspace/Workspace";
import { SpaceSwitch } from "./SpaceSwitch";

export interface TrackProps extends Shown {
  error?: string;
  /** The dataset is to be fetched again. */
  onChanged(): void;
  onEdited(): void;
}

interface Props extends TrackProps {
  /** Those to list, each with what it is measured by as its `size`. */
  clusters: Cluster[];
  listing: Listing;
  /** Goes between the headline and the list. */
  findings?: ComponentChildren;
  children: ComponentChildren;
}

/** What stays and routes share. They have no M to choose and no columns to profile, so the map is their one view. */
export function TrackFrame({ clusters, listing, findings, children, error, ...props }: Props) {
  const { dataset, job, frame, marks, onChanged, onEdited } = props;
  const { summary } = frame;
  const listed = {
    ...summary,
    clusters: clusters.map((each) => ({ ...each, amount: listing.describe(each)[0] })),
  };
  const next = () => runUrl(dataset.id, sameAgain(dataset, job, summary));
  return (
    <Workspace
      dataset={dataset}
      job={job}
      summary={summary}
      marks={marks}
      onChanged={onChanged}
      views={[{ name: "picture", title: "Map", content: children }]}
      actions={<ExportMenu {...props} frame={{ ...frame, summary: listed }} />}
      details={<ResultDetails job={job} summary={summary} />}
      clusters={
        <div class="panel track-panel">
          <SpaceSwitch dataset={dataset} job={job} />
          <section class="verdict">
            <h2>{summary.headline}</h2>
          </section>
          {findings}
          <ClusterList jobId={job.id} summary={listed} listing={listing} marks={marks} onEdited={onEdited} />
          <div class="row">
            <Button
              icon="plus"
              onClick={() => chooseFiles((files) => send(files, { datasetId: dataset.id, next }))}
            >
              Add more tracks
            </Button>
            <span class="hint">The names that you gave are kept.</span>
          </div>
        </div>
      }
    >
      <Alert message={error} />
    </Workspace>
  );
}
