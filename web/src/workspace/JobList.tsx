import { useEffect } from "preact/hooks";
import { jobs } from "../api";
import type { Job } from "../api/types";
import { formatMoment } from "../lib/format";
import { usePaged } from "../lib/paging";
import { navigate } from "../lib/router";
import { useChoices } from "../settings/choices";
import { DeleteButton } from "../ui/DeleteButton";
import { Link } from "../ui/Link";
import { Pager } from "../ui/Pager";
import { Alert } from "../ui/Status";
import { describeJob, isActive } from "./jobs";
import { datasetUrl, jobUrl } from "./urls";

const STATUSES = {
  queued: "Waiting",
  running: "Running",
  done: "Done",
  failed: "Failed",
  cancelled: "Cancelled",
};

interface Props {
  datasetId: string;
  limit: number;
  /** The job that is open. */
  current?: Job;
  empty?: string;
}

export function JobList({ datasetId, limit, current, empty }: Props) {
  const choices = useChoices().data;
  const { data, error, pager, reload } = usePaged(
    (paging) => jobs.list({ ...paging, dataset_id: datasetId }),
    limit,
    [datasetId],
  );

  useEffect(() => {
    if (!data?.items.some(isActive)) return;
    const timer = setTimeout(reload, 1000);
    return () => clearTimeout(timer);
  });

  async function remove(job: Job) {
    await jobs.delete(job.id);
    if (job.id === current?.id) navigate(`${datasetUrl(datasetId)}?panel=runs`, { replace: true });
    else reload();
  }

  return (
    <div class="jobs">
      <Alert message={error} />
      {data?.total === 0 && empty && <p class="muted">{empty}</p>}
      <ul>
        {data?.items.map((job) => (
          <li key={job.id} class="entry">
            <Link href={jobUrl(job.id)} aria-current={job.id === current?.id}>
              <span class={`job-status ${job.status}`} />
              <span class="truncate" title={formatMoment(job.created_at)}>
                {job.outcome?.headline ?? STATUSES[job.status]}
              </span>
              <span class="muted">{describeJob(job, choices)}</span>
            </Link>
            <DeleteButton
              what="this run"
              consequence="Its result and names go. The data stay."
              onDelete={() => remove(job)}
            />
          </li>
        ))}
      </ul>
      <Pager {...pager} />
    </div>
  );
}
