import { useState } from "preact/hooks";
import { datasets } from "../api";
import type { Dataset, DatasetChange, Job, Settings } from "../api/types";
import { send } from "../app/Uploads";
import { useAction } from "../lib/async";
import { chooseFiles } from "../lib/files";
import { plural } from "../lib/format";
import { navigate } from "../lib/router";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Alert } from "../ui/Status";
import { runUrl } from "../workspace/urls";
import type { Photo } from "./api";
import { clockOf } from "./dates";
import type { Shelf } from "./useAlbums";

interface Props {
  dataset: Dataset;
  job: Job;
  shelf: Shelf;
}

const asInput = (clock: number) => new Date(clock).toISOString().slice(0, 19);

interface ClockProps {
  camera: string;
  photos: Photo[];
  /** In seconds: the shift that the photos' times have now, and the one that is to replace it. */
  applied: number;
  shift: number;
  onShift(seconds: number): void;
}

function Clock({ camera, photos, applied, shift, onShift }: ClockProps) {
  const original = clockOf(photos[0]?.time ?? "") - applied * 1000;
  const name = camera || "Unnamed camera";
  return (
    <li>
      <div class="row spread">
        <strong class="truncate">{name}</strong>
        <span class="hint">{plural(photos.length, "photo")}</span>
      </div>
      <div class="row">
        <input
          type="datetime-local"
          step={1}
          aria-label={`First photo of ${name}`}
          value={asInput(original + shift * 1000)}
          onChange={({ currentTarget: { valueAsNumber: clock } }) =>
            Number.isFinite(clock) && onShift(Math.round((clock - original) / 1000))
          }
        />
        <Button onClick={() => onShift(shift - 3600)}>−1 h</Button>
        <Button onClick={() => onShift(shift + 3600)}>+1 h</Button>
      </div>
      {shift !== 0 && (
        <button type="button" class="link" onClick={() => onShift(0)}>
          Back to the camera's own time
        </button>
      )}
    </li>
  );
}

function Form({ dataset, job, shelf: { photos, summary }, onClose }: Props & { onClose(): void }) {
  const applied = new Map(Object.entries(dataset.options.clock_shifts_s ?? {}));
  const [shifts, setShifts] = useState(applied);
  const [fromTrack, setFromTrack] = useState(Boolean(dataset.options.place_from_track));
  const { busy, error, run } = useAction();
  const cameras = new Map<string, Photo[]>();
  for (const photo of photos.filter(({ time }) => time)) {
    const camera = photo.camera ?? "";
    cameras.get(camera)?.push(photo) ?? cameras.set(camera, [photo]);
  }
  const unplaced = photos.filter((photo) => photo.lat === null || photo.is_estimated).length;
  const hasTrack = (dataset.rows ?? 0) > photos.length;

  /** Gives the address that clusters again. Names made from wrong times last only for the sake of the user's own. */
  async function apply(change: DatasetChange) {
    const kept = [...shifts].filter(([, seconds]) => seconds !== 0);
    await datasets.change(dataset.id, { clock_shifts_s: Object.fromEntries(kept), ...change });
    const lineage = (summary.edits > 0 || job.previous_job_id !== null) && { previous_job_id: job.id };
    return runUrl(dataset.id, { space: job.request.space, ...lineage } as Settings);
  }
  const addTrack = (files: File[]) =>
    send(files, { datasetId: dataset.id, next: () => apply({ place_from_track: true }) });

  return (
    <div class="stack mend">
      <h2>Places from a track</h2>
      <p class="muted">
        {unplaced === 0
          ? "Every photo has a place of its own."
          : `A GPS track from the same hours can estimate the place of ${plural(unplaced, "photo")} with none.`}
      </p>
      {unplaced > 0 && (
        <div class="row wrap">
          <Button icon="plus" onClick={() => chooseFiles(addTrack)}>
            Add a track
          </Button>
          {hasTrack && (
            <label class="checkbox">
              <input type="checkbox" checked={fromTrack} onChange={() => setFromTrack(!fromTrack)} />
              Place photos from the tracks
            </label>
          )}
        </div>
      )}
      {cameras.size > 0 && (
        <>
          <h2>Camera clocks</h2>
          <p class="muted">
            Set when a camera's first photo was really taken, and the rest move with it. The files stay as
            they are.
          </p>
          <ul class="stack" aria-label="Cameras">
            {[...cameras].map(([camera, own]) => (
              <Clock
                key={camera}
                camera={camera}
                photos={own}
                applied={applied.get(camera) ?? 0}
                shift={shifts.get(camera) ?? 0}
                onShift={(seconds) => setShifts(new Map(shifts).set(camera, seconds))}
              />
            ))}
          </ul>
        </>
      )}
      <Alert message={error} />
      <div class="row">
        <Button
          kind="primary"
          disabled={busy}
          onClick={() => run(async () => navigate(await apply({ place_from_track: fromTrack })))}
        >
          Apply and group again
        </Button>
        <Button onClick={onClose}>Cancel</Button>
      </div>
    </div>
  );
}

/** Mends what cameras got wrong or left out. */
export function Mend(props: Props) {
  const [isOpen, setOpen] = useState(false);
  const close = () => setOpen(false);
  // The form reckons from the times on show, which must be the dataset's present ones.
  const isOutdated = props.job.revision !== props.dataset.revision;
  return (
    <>
      <Button icon="clock" disabled={isOutdated} onClick={() => setOpen(true)}>
        <span class="wide-only">Fix times and places</span>
      </Button>
      {isOpen && (
        <Dialog label="Fix times and places" onClose={close}>
          <Form {...props} onClose={close} />
        </Dialog>
      )}
    </>
  );
}
