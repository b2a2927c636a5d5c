import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { formatCount } from "../lib/format";
import { setQuery, useQuery } from "../lib/router";
import { Dialog } from "../ui/Dialog";
import { IconButton } from "../ui/Icon";
import { Alert } from "../ui/Status";
import { type Photo, pictureUrl } from "./api";
import { formatTaken } from "./dates";

const SLIDE_MS = 4000;
const SWIPE_PX = 50;

function placeOf({ lat, lon, is_estimated: isEstimated }: Photo): string {
  if (lat === null || lon === null) return "No place";
  return `${lat.toFixed(4)}, ${lon.toFixed(4)}${isEstimated ? ", estimated from a track" : ""}`;
}

interface Props {
  datasetId: string;
  title: string;
  photos: Photo[];
  at: number;
}

export function Slideshow({ datasetId, title, photos, at }: Props) {
  const photo = photos[at] as Photo;
  const isPlaying = useQuery().has("play");
  const [arrived, setArrived] = useState<{ photo: string; ok: boolean }>();
  const outcome = arrived?.photo === photo.photo ? arrived : undefined;
  const stage = useRef<HTMLDivElement>(null);
  const touchedAt = useRef<number>(undefined);

  const change = (changes: Record<string, number | null>) => setQuery(changes, { replace: true });
  const show = (index: number) => change({ photo: photos.at(index % photos.length)?.row_id ?? null });
  const toggle = () => change({ play: isPlaying ? null : 1 });
  const close = () => change({ photo: null, play: null });

  // On a button, Space would press it instead of pausing.
  useLayoutEffect(() => stage.current?.focus(), []);

  useEffect(() => {
    if (!outcome) return;
    const next = photos[(at + 1) % photos.length] as Photo;
    new Image().src = pictureUrl(datasetId, next.photo, "large");
    if (!isPlaying) return;
    const timer = setTimeout(() => show(at + 1), SLIDE_MS);
    return () => clearTimeout(timer);
  }, [outcome, isPlaying]);

  function onKeyDown(event: KeyboardEvent) {
    const actions: Record<string, (() => void) | undefined> = {
      ArrowLeft: () => show(at - 1),
      ArrowRight: () => show(at + 1),
      Home: () => show(0),
      End: () => show(-1),
      Escape: close,
      " ": toggle,
    };
    const action = actions[event.key];
    if (!action || event.altKey || event.metaKey) return;
    event.preventDefault();
    action();
  }

  function onPointerUp({ clientX }: PointerEvent) {
    const moved = clientX - (touchedAt.current ?? clientX);
    touchedAt.current = undefined;
    if (Math.abs(moved) > SWIPE_PX) show(at - Math.sign(moved));
  }

  return (
    <Dialog label="Slideshow" onClose={close}>
      <div ref={stage} class="slideshow" role="application" tabIndex={-1} onKeyDown={onKeyDown}>
        <div class="row">
          <strong class="truncate">{title}</strong>
          <span class="muted slide-count">
            {formatCount(at + 1)} of {formatCount(photos.length)}
          </span>
          <IconButton
            icon={isPlaying ? "pause" : "play"}
            label={isPlaying ? "Pause" : "Play"}
            onClick={toggle}
          />
          <IconButton icon="close" label="Close the slideshow" onClick={close} />
        </div>
        <div
          key={photo.photo}
          class="slide"
          onPointerDown={({ clientX }) => {
            touchedAt.current = clientX;
          }}
          onPointerUp={onPointerUp}
        >
          {/* The thumbnail stands in until the picture has come. */}
          {!outcome?.ok && <img src={pictureUrl(datasetId, photo.photo)} alt="" draggable={false} />}
          {outcome?.ok === false ? (
            <Alert message="This is the thumbnail. The original could not be loaded, and may have been moved." />
          ) : (
            <img
              src={pictureUrl(datasetId, photo.photo, "large")}
              alt={photo.file}
              draggable={false}
              onLoad={() => setArrived({ photo: photo.photo, ok: true })}
              onError={() => setArrived({ photo: photo.photo, ok: false })}
            />
          )}
        </div>
        <div class="row">
          <IconButton icon="left" label="Previous photo" onClick={() => show(at - 1)} />
          <p class="slide-caption">
            {formatTaken(photo.time)}
            <span class="hint">{[photo.file, photo.by, placeOf(photo)].filter(Boolean).join(" · ")}</span>
          </p>
          <IconButton icon="right" label="Next photo" onClick={() => show(at + 1)} />
        </div>
      </div>
    </Dialog>
  );
}
