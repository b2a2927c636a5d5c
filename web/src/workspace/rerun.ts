import { jobs } from "../api";
import type { Dataset, Job, Settings, Summary } from "../api/types";
import { navigate } from "../lib/router";
import { nameOf, type Values } from "../settings/choices";
import { tidied } from "../settings/space";
import { jobUrl } from "./urls";

export async function startJob(dataset: Dataset, settings: Settings, view?: string) {
  const job = await jobs.start({ ...settings, dataset_id: dataset.id });
  navigate(jobUrl(job.id) + (view ? `?view=${view}` : ""));
}

/** What makes a new run keep the names and colours of this result. */
export const following = (job: Job, { m }: Summary): Settings => ({ previous_job_id: job.id, previous_m: m });

/**
 * As `following`, unless the data have been read in another way since. Names that were made from a
 * misreading should not last, so then the run starts afresh if the user has given none.
 */
export function lineage(dataset: Dataset, job: Job, summary?: Summary): Settings {
  return summary && (job.revision === dataset.revision || summary.edits > 0) ? following(job, summary) : {};
}

/** The job's settings for the dataset as it is now, with `changes` to the space. */
export function sameAgain(dataset: Dataset, job: Job, summary?: Summary, changes: Values = {}): Settings {
  const space: Values = { ...job.request.space, ...changes };
  // New roles can call for another kind of space, as when a latitude and a longitude are named.
  const fits =
    job.revision === dataset.revision || space.columns || nameOf(space, "space") === dataset.spaces[0];
  if (!fits) return { selection: job.request.selection } as Settings;
  return {
    ...job.request,
    space: tidied(space, dataset.columns),
    ...lineage(dataset, job, summary),
  } as Settings;
}
