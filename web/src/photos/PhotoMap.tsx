import { useLayoutEffect, useMemo } from "preact/hooks";
import { formatCount, plural } from "../lib/format";
import { setQuery } from "../lib/router";
import { showAll } from "../map/camera";
import { type Camera, useMap } from "../map/useMap";
import { formatBox } from "../picture/geometry";
import { ZoomButtons } from "../picture/ZoomButtons";
import type { Marks } from "../result/marks";
import { Alert } from "../ui/Status";
import { type Photo, pictureUrl } from "./api";
import { formatDays, formatTaken } from "./dates";
import { boxOf, gathered, isPlaced, type Spot } from "./gathering";
import type { Album } from "./useAlbums";

const COVER_PX = [108, 112] as const;
const PHOTO_PX = [46, 46] as const;
/** Covers closer than this, about 20 m, cannot be parted by zooming. */
const SAME_PLACE_DEGREES = 2e-4;

interface Props extends Camera {
  datasetId: string;
  albums: Album[];
  /** Its photos are shown one by one, in place of the covers. */
  open?: Album;
  marks: Marks;
}

const at = ({ x, y }: Spot) => ({ translate: `${Math.round(x)}px ${Math.round(y)}px` });

function CoverPile({
  pile,
  datasetId,
  marks,
}: Pick<Props, "datasetId" | "marks"> & { pile: (Spot & Album)[] }) {
  const top = pile.find(({ key }) => key === marks.hovered) ?? (pile[0] as Album);
  const covers = pile.map(({ cover }) => cover);
  const count = covers.reduce((sum, { photos }) => sum + photos, 0);
  const times = covers.flatMap(({ start, end }) => (start && end ? [start, end] : [])).sort();
  const makers = [...new Set(covers.flatMap(({ by }) => by ?? []))];
  const isOne = pile.length === 1;

  function open() {
    const [west = 0, south = 0, east = 0, north = 0] = boxOf(covers, 0) ?? [];
    const box = Math.max(east - west, north - south) > 2 * SAME_PLACE_DEGREES && boxOf(covers, 0.4);
    if (box) setQuery({ box: formatBox(box) });
    else marks.select(top.key);
  }

  return (
    <button
      type="button"
      class={`map-cover${isOne ? "" : " several"}${top.key === marks.hovered ? " hovered" : ""}`}
      style={{ ...at(pile[0] as Spot), "--cluster": top.color }}
      aria-label={`${top.name}${isOne ? "" : ` and ${pile.length - 1} more`}, ${plural(count, "photo")}`}
      title={isOne ? top.name : `${top.name} and ${pile.length - 1} more`}
      onClick={open}
      onPointerEnter={() => marks.hover(top.key)}
      onPointerLeave={() => marks.hover(null)}
    >
      <img src={pictureUrl(datasetId, top.cover.photo)} alt="" draggable={false} />
      <span class="photo-count">{formatCount(count)}</span>
      <span class="cover-caption">
        <strong class="truncate">{formatDays(times[0] ?? null, times.at(-1) ?? null)}</strong>
        <span class="truncate">{makers.length > 1 ? `${makers[0]} +${makers.length - 1}` : makers[0]}</span>
      </span>
    </button>
  );
}

function PhotoPile({ pile, datasetId, color }: { pile: (Spot & Photo)[]; datasetId: string; color: string }) {
  const top = pile[0] as Spot & Photo;
  const label = `${formatTaken(top.time)}${top.is_estimated ? ", place estimated" : ""}`;
  return (
    <button
      type="button"
      class={top.is_estimated ? "map-cover small estimated" : "map-cover small"}
      style={{ ...at(top), "--cluster": color }}
      aria-label={label}
      title={label}
      onClick={() => setQuery({ photo: top.row_id })}
    >
      <img src={pictureUrl(datasetId, top.photo)} alt="" draggable={false} />
      {pile.length > 1 && <span class="photo-count">{formatCount(pile.length)}</span>}
    </button>
  );
}

export function PhotoMap({ datasetId, albums, open, marks, ...camera }: Props) {
  const { bounds, box, onMove } = camera;
  const { ref, map, size, projections, problem, zoomBy } = useMap({
    ...camera,
    reach: [-180, -90, 180, 90],
  });
  useLayoutEffect(() => {
    if (map && !box && size.width > 0) showAll(map, bounds);
  }, [map, box, size, bounds.join()]);

  const largestFirst = useMemo(
    () =>
      albums
        .map((album) => ({ ...album, lat: album.cover.lat, lon: album.cover.lon }))
        .sort((a, b) => b.cover.photos - a.cover.photos),
    [albums],
  );

  function pilesOf<T extends Pick<Photo, "lat" | "lon">>(
    items: T[],
    [width, height]: readonly [number, number],
  ) {
    const placed = items.filter(isPlaced);
    const spots = projections.flatMap((projection, copy) =>
      placed.flatMap((item) => {
        const [x, y] = [projection.x(item.lon), projection.y(item.lat)];
        const isNear = x > -width && x < size.width + width && y > -height && y < size.height + height;
        return isNear ? [{ ...item, x, y, copy }] : [];
      }),
    );
    return gathered(spots, width, height);
  }
  const covers = useMemo(
    () => pilesOf(open ? [] : largestFirst, COVER_PX),
    [projections, open, largestFirst],
  );
  const photos = useMemo(() => pilesOf(open?.photos ?? [], PHOTO_PX), [projections, open]);

  /** The covers lie over the map, which would otherwise not zoom under them. */
  function passOn(event: WheelEvent) {
    event.preventDefault();
    map?.getCanvas().dispatchEvent(new WheelEvent(event.type, event));
  }

  return (
    <>
      <div class="cluster-layer">
        <div ref={ref} class="basemap" />
        <div class="map-covers" onWheel={passOn}>
          {covers.map((pile) => (
            <CoverPile
              key={`${pile[0].key} ${pile[0].copy}`}
              pile={pile}
              datasetId={datasetId}
              marks={marks}
            />
          ))}
          {photos.map((pile) => (
            <PhotoPile
              key={`photo ${pile[0].row_id} ${pile[0].copy}`}
              pile={pile}
              datasetId={datasetId}
              color={open?.color ?? ""}
            />
          ))}
        </div>
      </div>
      <ZoomButtons onZoom={zoomBy} onFit={() => onMove(null)} />
      <Alert message={problem} />
    </>
  );
}
