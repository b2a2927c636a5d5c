import { useMemo } from "preact/hooks";
import { formatCount, plural } from "../lib/format";
import { setQuery } from "../lib/router";
import { type Box, contains } from "../picture/geometry";
import type { Marks } from "../result/marks";
import { formatSpan, padded, type Span } from "../timeline/span";
import { TimeFrame, type TimeScale, TimeZoomButtons } from "../timeline/TimeFrame";
import { NOISE_COLOR } from "../ui/Swatch";
import { type Photo, pictureUrl } from "./api";
import { formatClock } from "./dates";
import { endOf, isPlaced, piled, runsOf, startOf, type Timed } from "./gathering";
import type { Shelf } from "./useAlbums";

const PILE_PX = 68;
const LEAST_BAR_PX = 4;

interface Props {
  datasetId: string;
  shelf: Shelf;
  timed: Timed[];
  span: Span | null;
  /** The part of the map in sight. Photos from elsewhere are faded. */
  box: Box | null;
  marks: Marks;
}

const onSpan = (span: Span | null) => setQuery({ span: span && formatSpan(span) }, { replace: true });

function isElsewhere(photo: Photo, box: Box): boolean {
  return isPlaced(photo) && [0, 360, -360].every((turn) => !contains(box, photo.lon + turn, photo.lat));
}

function Pile({ pile, left, datasetId, shelf, box, marks }: Props & { pile: Timed[]; left: number }) {
  const photos = pile.map(({ photo }) => photo);
  const albums = [...new Set(photos.map(shelf.albumOf))];
  const marked = albums.find((each) => each && each.key === (marks.hovered ?? marks.selected));
  const album = marked ?? albums[0];
  const first = photos[0] as Photo;
  const cover = photos.find(({ photo }) => photo === album?.cover.photo) ?? first;
  const placed = photos.filter(isPlaced);
  const isFaded = box && placed.length > 0 && placed.every((photo) => isElsewhere(photo, box));
  const isWhole = album?.photos.length === photos.length;
  const name = album && albums.length === 1 && isWhole ? album.name : formatClock(startOf(pile));
  const label = `${name}, ${plural(photos.length, "photo")}`;

  function open() {
    if (albums.length > 1 && endOf(pile) > startOf(pile)) {
      setQuery({ span: formatSpan(padded([startOf(pile), endOf(pile)], 0.15)), box: null, cluster: null });
    } else if (!album) setQuery({ view: "all", photo: first.row_id });
    else if (album.key === marks.selected) setQuery({ photo: first.row_id });
    else marks.select(album.key);
  }

  const states = [albums.length > 1 && "several", marked && "hovered", isFaded && "faded"];
  return (
    <button
      type="button"
      class={["time-cover", ...states.filter(Boolean)].join(" ")}
      style={{ left: `${left}px`, "--cluster": album?.color ?? NOISE_COLOR }}
      aria-label={label}
      title={label}
      onClick={open}
      onPointerEnter={() => marks.hover(album?.key ?? null)}
      onPointerLeave={() => marks.hover(null)}
    >
      <img src={pictureUrl(datasetId, cover.photo)} alt="" draggable={false} />
      {photos.length > 1 && <span class="photo-count">{formatCount(photos.length)}</span>}
    </button>
  );
}

function Covers({ scale, width, ...props }: Props & { scale: TimeScale; width: number }) {
  const runs = useMemo(() => runsOf(props.timed), [props.timed]);
  // Rounded, so that panning leaves the piles as they are.
  const reach = Number((scale.invert(PILE_PX) - scale.invert(0)).toPrecision(3));
  const piles = useMemo(() => piled(runs, reach), [runs, reach]);
  const inSight = (timed: Timed[]) =>
    scale(endOf(timed)) > -PILE_PX && scale(startOf(timed)) < width + PILE_PX;
  let paintedTo = -Infinity;
  const bars = runs.filter(inSight).flatMap((run) => {
    const [left, right] = [Math.max(0, scale(startOf(run))), Math.min(width, scale(endOf(run)))];
    if (right < paintedTo) return [];
    paintedTo = Math.max(right, left + LEAST_BAR_PX);
    return [{ photo: run[0]?.photo as Photo, left, width: paintedTo - left }];
  });
  return (
    <>
      {bars.map(({ photo, left, width }) => (
        <span
          key={`bar ${photo.row_id}`}
          class="time-bar"
          style={{ left: `${left}px`, width: `${width}px`, background: props.shelf.albumOf(photo)?.color }}
        />
      ))}
      {piles.filter(inSight).map((pile) => (
        <Pile key={pile[0]?.photo.row_id} {...props} pile={pile} left={scale(startOf(pile))} />
      ))}
    </>
  );
}

export function PhotoTimeline(props: Props) {
  const { timed, span } = props;
  const [start, end] = padded([startOf(timed), endOf(timed)]);
  // A cover stands to the right of its moment, and the last needs room even on a phone.
  const whole: Span = [start, end + (end - start) * (innerWidth > 800 ? 0.1 : 0.22)];
  const zoomable = { whole, span, onSpan };
  const within = span ? timed.filter(({ clock }) => clock >= span[0] && clock <= span[1]) : timed;
  const unplaced = within.filter(({ photo }) => !isPlaced(photo)).length;
  return (
    <section class="photo-timeline" aria-label="Timeline">
      <div class="row spread">
        <span class="hint truncate">
          {span && `${formatCount(within.length)} of `}
          {plural(timed.length, "photo")}
          {unplaced > 0 && `, ${formatCount(unplaced)} with no place`}
        </span>
        <TimeZoomButtons {...zoomable} />
      </div>
      <TimeFrame {...zoomable} label="Photos by time">
        {(scale, { width }) => <Covers {...props} scale={scale} width={width} />}
      </TimeFrame>
    </section>
  );
}
