import type { Choice, Job } from "../api/types";
import { type Family, nameOf } from "../settings/choices";
import { describeSelection } from "../settings/selection";

export const isActive = (job: Job) => job.status === "queued" || job.status === "running";

/** The title of the job's space or method. */
export function titleOf(job: Job, family: Family, choices: Choice[] = []): string | undefined {
  // A space that finds its own clusters has no M, and uses no method.
  if (family === "method" && job.request.m === null) return undefined;
  const name = nameOf(job.request[family], family);
  return choices.find((choice) => choice.name === name)?.title ?? name;
}

export function describeRange({ request: { m } }: Job): string | undefined {
  if (m === null || m === undefined) return undefined;
  return typeof m === "number" ? `exactly ${m}` : `${m.min} to ${m.max}`;
}

export function describeJob(job: Job, choices?: Record<Family, Choice[]>): string {
  return [
    titleOf(job, "space", choices?.space),
    titleOf(job, "method", choices?.method),
    describeRange(job),
    ...describeSelection(job.request.selection),
  ]
    .filter(Boolean)
    .join(" · ");
}
