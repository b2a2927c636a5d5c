import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { useLoad } from "../lib/async";
import { setQuery, useQuery } from "../lib/router";
import { Streets } from "../map/Streets";
import { type Box, formatBox, parseBox } from "../picture/geometry";
import type { Marks } from "../result/marks";
import { parseSpan } from "../timeline/span";
import { Pending } from "../ui/Status";
import { clockOf } from "./dates";
import { Gallery } from "./Gallery";
import { boxOf } from "./gathering";
import { PhotoTimeline } from "./PhotoTimeline";
import type { Album, Shelf } from "./useAlbums";

interface Props {
  datasetId: string;
  shelf: Shelf;
  marks: Marks;
  open?: Album;
  /** The open album's gallery. */
  children: ComponentChildren;
}

const onMove = (box: Box | null) => setQuery({ box: box && formatBox(box) }, { replace: true });

/** The map and the timeline. The map shows what is on the timeline, which fades what is off the map. */
export function Browser({ datasetId, shelf, marks, open, children }: Props) {
  const query = useQuery();
  const box = useMemo(() => parseBox(query.get("box")), [query.get("box")]);
  const span = useMemo(() => parseSpan(query.get("span")), [query.get("span")]);
  const [canMap, setCanMap] = useState(true);

  const timed = useMemo(
    () =>
      shelf.photos
        .flatMap((photo) => (photo.time ? [{ clock: clockOf(photo.time), photo }] : []))
        .sort((a, b) => a.clock - b.clock),
    [shelf],
  );
  const { photos, albums } = useMemo(() => {
    if (!span) return shelf;
    const within = timed
      .filter(({ clock }) => clock >= span[0] && clock <= span[1])
      .map(({ photo }) => photo);
    const theirs = new Set(within.map(shelf.albumOf));
    return { photos: within, albums: shelf.albums.filter((album) => theirs.has(album)) };
  }, [shelf, span]);
  const everywhere = useMemo(() => boxOf(shelf.albums.map(({ cover }) => cover)), [shelf]);
  const bounds = useMemo(
    () => boxOf(open?.photos ?? []) ?? boxOf(albums.map(({ cover }) => cover)) ?? everywhere,
    [open, albums],
  );
  const hasMap = bounds !== undefined && canMap;
  // MapLibre is most of the page's code, so it is fetched only for a map.
  const loaded = useLoad(async () => (hasMap ? import("./PhotoMap") : undefined), [hasMap]);

  return (
    <>
      <div class="photo-panes">
        {hasMap && (
          <section class="picture map" aria-label="Map">
            <div class="toolbar">
              <Streets />
            </div>
            <div class="surface">
              {loaded.data ? (
                <loaded.data.PhotoMap
                  {...{ datasetId, albums, open, marks, bounds, box, onMove }}
                  onUnavailable={() => setCanMap(false)}
                />
              ) : (
                <Pending title="The map could not be loaded" {...loaded} />
              )}
            </div>
          </section>
        )}
        {children}
        {!hasMap && !open && (
          <Gallery
            datasetId={datasetId}
            title={span ? "Photos from this time" : "All photos"}
            photos={photos}
            albumOf={shelf.albumOf}
          />
        )}
      </div>
      {timed.length > 0 && <PhotoTimeline {...{ datasetId, shelf, timed, span, box, marks }} />}
    </>
  );
}
