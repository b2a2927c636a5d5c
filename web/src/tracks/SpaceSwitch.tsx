import { jobs } from "../api";
import type { Dataset, Job, Settings } from "../api/types";
import { useAction, useLoad } from "../lib/async";
import { navigate } from "../lib/router";
import { nameOf } from "../settings/choices";
import { Alert } from "../ui/Status";
import { startJob } from "../workspace/rerun";
import { jobUrl } from "../workspace/urls";
import "./tracks.css";

const TITLES = { stays: "Stays", routes: "Routes", location: "Plain locations" };
const RECENT_RUNS = 50;

const kindOf = (job: Job) => nameOf(job.request.space, "space") ?? "";
const isOfTracks = (kind?: string) => kind === "stays" || kind === "routes";
export const isTrackJob = (job: Job) => isOfTracks(kindOf(job));

const recentRuns = async ({ id }: Dataset) =>
  (await jobs.list({ dataset_id: id, offset: 0, limit: RECENT_RUNS })).items;

/** Goes back to an earlier run in that space, and its names, if there is one. */
export async function openSpace(dataset: Dataset, job: Job, kind: string) {
  const { selection } = job.request;
  const last = (await recentRuns(dataset)).find(
    (each) =>
      each.status === "done" &&
      kindOf(each) === kind &&
      JSON.stringify(each.request.selection) === JSON.stringify(selection),
  );
  if (last && last.revision === dataset.revision) return navigate(jobUrl(last.id));
  const settings = last ? { ...last.request, previous_job_id: last.id } : { space: kind, selection };
  await startJob(dataset, settings as Settings);
}

/** One click between the ways to look at tracks. */
export function SpaceSwitch({ dataset, job }: { dataset: Dataset; job: Job }) {
  const { busy, error, run } = useAction();
  const offered = Object.entries(TITLES).filter(([kind]) => dataset.spaces.includes(kind));
  const recent = async () => (offered.length > 1 ? recentRuns(dataset) : []);
  const earlier = useLoad(recent, [job.id]).data ?? [];
  // Any table of places and times suits these spaces, but check-ins and earthquakes are no tracks.
  const hasTracks =
    isOfTracks(dataset.spaces[0]) ||
    dataset.columns.some(({ role }) => role === "track") ||
    [job, ...earlier].some(isTrackJob);
  if (offered.length < 2 || !hasTracks) return null;

  return (
    <nav class="row wrap space-switch" aria-label="What to find">
      {offered.map(([kind, title]) => (
        <button
          key={kind}
          type="button"
          class="chip"
          aria-pressed={kind === kindOf(job)}
          disabled={busy}
          onClick={() => kind !== kindOf(job) && run(() => openSpace(dataset, job, kind))}
        >
          {title}
        </button>
      ))}
      <Alert message={error} />
    </nav>
  );
}
