import { datasets, jobs } from "../api";
import type { Job } from "../api/types";
import { useAction, useLoad, useWatch } from "../lib/async";
import { Result } from "../result/Result";
import { Alert, Notice, Pending, Progress } from "../ui/Status";
import { isActive } from "./jobs";
import { Bare, Workspace } from "./Workspace";

const PROGRESS_INTERVAL_S = 0.25;

function Unfinished({ job, error }: { job: Job; error?: string }) {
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
    </Notice>
  );
}

export function JobPage({ id }: { id: string }) {
  const job = useWatch((wait) => jobs.get(id, wait ? PROGRESS_INTERVAL_S : 0), isActive, id);
  const datasetId = job.data?.dataset_id;
  const dataset = useLoad(async () => (datasetId ? datasets.get(datasetId) : undefined), [datasetId]);
  if (!job.data || !dataset.data) {
    return (
      <Bare>
        <Pending title="The result could not be opened" {...(job.data ? dataset : job)} />
      </Bare>
    );
  }
  if (job.data.status === "done") return <Result dataset={dataset.data} job={job.data} />;
  return (
    <Workspace dataset={dataset.data} job={job.data}>
      <Unfinished job={job.data} error={job.error} />
    </Workspace>
  );
}
