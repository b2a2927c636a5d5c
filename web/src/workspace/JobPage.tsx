import { jobs } from "../api";
import type { Dataset, Job } from "../api/types";
import { useAction, useWatch } from "../lib/async";
import { isOfPhotos, PhotoResult } from "../photos/PhotoResult";
import { Result } from "../result/Result";
import { SpaceSwitch } from "../tracks/SpaceSwitch";
import { Alert, Notice, Pending, Progress } from "../ui/Status";
import { isActive } from "./jobs";
import { useDataset } from "./useDataset";
import { Bare, Workspace } from "./Workspace";

const PROGRESS_INTERVAL_S = 0.25;

function Unfinished({ dataset, job, error }: { dataset: Dataset; job: Job; error?: string }) {
  const cancel = useAction();
  if (isActive(job)) {
    return (
      <Progress
        title={job.status === "queued" ? "Waiting to start" : "Finding clusters"}
        detail={job.stage}
        share={job.progress > 0 ? job.progress : undefined}
        onCancel={() => cancel.run(() => jobs.cancel(job.id))}
      >
        <Alert message={cancel.error ?? error} />
      </Progress>
    );
  }
  return (
    <Notice title={job.status === "cancelled" ? "This run was cancelled" : "This run failed"}>
      {job.status === "failed" && <Alert message={job.error} />}
      <p class="muted">Choose the settings, and run again.</p>
      <SpaceSwitch dataset={dataset} job={job} />
    </Notice>
  );
}

export function JobPage({ id }: { id: string }) {
  const job = useWatch((wait) => jobs.get(id, wait ? PROGRESS_INTERVAL_S : 0), isActive, id);
  if (job.data) return <Loaded job={job.data} error={job.error} />;
  return <Opening {...job} />;
}

function Opening({ error, reload }: { error?: string; reload(): void }) {
  return (
    <Bare>
      <Pending title="The result could not be opened" error={error} reload={reload} />
    </Bare>
  );
}

function Loaded({ job, error }: { job: Job; error?: string }) {
  const dataset = useDataset(job.dataset_id);
  if (!dataset.data) return <Opening {...dataset} />;
  const shared = { dataset: dataset.data, job, onChanged: dataset.reload };
  if (job.status === "done" && isOfPhotos(dataset.data, job)) return <PhotoResult {...shared} />;
  if (job.status === "done") return <Result {...shared} />;
  const content = <Unfinished dataset={dataset.data} job={job} error={error} />;
  return <Workspace {...shared} views={[{ name: "picture", title: "Result", content }]} />;
}
