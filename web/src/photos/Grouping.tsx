import type { Dataset, Job } from "../api/types";
import { useAction } from "../lib/async";
import { plural } from "../lib/format";
import { setQuery } from "../lib/router";
import { nameOf } from "../settings/choices";
import { openSpace } from "../tracks/SpaceSwitch";
import { Segmented } from "../ui/Segmented";
import { Alert } from "../ui/Status";
import type { Shelf } from "./useAlbums";

const WAYS: Record<string, { title: string; noun: string; lacks: string }> = {
  events: { title: "Events", noun: "event", lacks: "time" },
  location: { title: "By place", noun: "place", lacks: "place" },
  time: { title: "By time", noun: "period", lacks: "time" },
};

interface Props {
  dataset: Dataset;
  job: Job;
  shelf: Shelf;
  /** The M that was asked for last, which may be ahead of the shelf. */
  m: number;
}

/** What the photos are grouped by, and how finely. */
export function Grouping({ dataset, job, shelf: { summary, albums, trips, photos }, m }: Props) {
  const { error, run } = useAction();
  const space = nameOf(job.request.space, "space") ?? "";
  const way = WAYS[space];
  const offered = Object.entries(WAYS).filter(([kind]) => dataset.spaces.includes(kind));
  const steps = summary.curve.map((point) => point.m);
  const choose = (next = m) => setQuery({ m: next === summary.recommended_m ? null : next });
  const loose = photos.length - albums.reduce((sum, album) => sum + album.photos.length, 0);

  return (
    <section class="count-chooser grouping">
      {offered.length > 1 && (
        <Segmented
          label="Group the photos"
          options={Object.fromEntries(offered.map(([kind, { title }]) => [kind, title]))}
          value={space}
          onChange={(kind) => run(() => openSpace(dataset, job, kind))}
        />
      )}
      <Alert message={error} />
      <h2>
        {plural(albums.length, way?.noun ?? "group")}
        {trips && ` in ${plural(trips.length, "trip")}`}
      </h2>
      {loose > 0 && (
        <p class="muted">
          {plural(loose, "photo")} left out{way && summary.noise === 0 && `, with no ${way.lacks}`}.{" "}
          <button type="button" class="link" onClick={() => setQuery({ view: "all" })}>
            See all photos
          </button>
        </p>
      )}
      {steps.length > 1 && (
        <>
          <input
            type="range"
            aria-label="How fine"
            aria-valuetext={plural(m, way?.noun ?? "group")}
            max={steps.length - 1}
            value={steps.indexOf(m)}
            onInput={({ currentTarget }) => choose(steps[currentTarget.valueAsNumber])}
          />
          <div class="row spread hint">
            <span>{trips ? "Whole trips" : "Fewer"}</span>
            {m !== summary.recommended_m && (
              <button type="button" class="link" onClick={() => choose(summary.recommended_m)}>
                Back to the suggestion
              </button>
            )}
            <span>{trips ? "Moments" : "More"}</span>
          </div>
        </>
      )}
    </section>
  );
}
