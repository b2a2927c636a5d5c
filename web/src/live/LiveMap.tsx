import type { MapLibreMap } from "maplibre-gl";
import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Source } from "../api/live";
import type { Cluster, Column } from "../api/types";
import type { Size } from "../lib/size";
import { onMap, showAll } from "../map/camera";
import { keepClearOf } from "../map/offline";
import { BY_USER, MAX_ZOOM, useMap } from "../map/useMap";
import type { Box, Projection } from "../picture/geometry";
import { ZoomButtons } from "../picture/ZoomButtons";
import type { Marks } from "../result/marks";
import { Alert } from "../ui/Status";
import { BubbleLayer } from "./BubbleLayer";
import type { Bubble, Placed } from "./bubbles";
import { Members } from "./Cards";
import { levelOf, useBubbles } from "./useBubbles";

const WORLD: Box = [-180, -90, 180, 90];
const FOUND_ZOOM = 14;
const CLOSEST_OPENING_ZOOM = 16;
const OPENING_MS = 450;

export interface Spot {
  lon: number;
  lat: number;
  /** The map goes there whenever this changes to another that is not 0. */
  visit: number;
}

interface Props {
  source: Source;
  revision: number | null;
  columns: Column[];
  clusters: Cluster[];
  marks?: Marks;
  /** What to show when there is no `box`. */
  bounds: Box | null;
  box: Box | null;
  spot?: Spot;
  onMove(box: Box | null): void;
  onUnavailable(): void;
  /** A card, which gives way to that of an opened marker. */
  children: ComponentChildren;
}

/** Goes to where a marker has opened, in the copy of the world in which it was clicked. */
function zoomInto(map: MapLibreMap, { bubble: { marker, lon, lat }, x, y }: Placed, opensAt: number) {
  const [west, south, east, north] = marker.properties.bounds ?? [lon, lat, lon, lat];
  const { clientWidth, clientHeight } = map.getContainer();
  const fit = map.cameraForBounds([west, onMap(south), east, onMap(north)], {
    padding: Math.min(clientWidth, clientHeight) / 5,
    maxZoom: CLOSEST_OPENING_ZOOM,
  });
  const turns = Math.round((map.unproject([x, y]).lng - lon) / 360);
  const center: [number, number] = [(west + east) / 2 + 360 * turns, (onMap(south) + onMap(north)) / 2];
  map.easeTo({ center, zoom: Math.max(opensAt, fit?.zoom ?? 0), duration: OPENING_MS }, BY_USER);
}

function Markers(props: Props & { map: MapLibreMap; projections: Projection[]; size: Size }) {
  const { map, projections, size, source, clusters, revision, marks, spot } = props;
  const { bubbles, error, loading } = useBubbles(map, source, clusters, revision);
  useEffect(
    () =>
      keepClearOf(
        map,
        bubbles.map(({ lon, lat }) => [lon, lat]),
      ),
    [map, bubbles],
  );
  const [opened, setOpened] = useState<Bubble | null>(null);
  const close = () => setOpened(null);
  useEffect(close, [JSON.stringify(source), spot?.visit]);
  useEffect(() => {
    const onKey = (event: KeyboardEvent) => event.key === "Escape" && !event.defaultPrevented && close();
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);

  useEffect(() => {
    if (!spot?.visit) return;
    map.jumpTo({ center: [spot.lon, onMap(spot.lat)], zoom: Math.max(map.getZoom(), FOUND_ZOOM) }, BY_USER);
  }, [spot?.visit]);

  function open(placed: Placed) {
    const opensAt = placed.bubble.rows > 1 ? placed.bubble.marker.properties.expansion_zoom : null;
    const opens = typeof opensAt === "number" && levelOf(map) < MAX_ZOOM;
    setOpened(opens ? null : placed.bubble);
    if (opens) zoomInto(map, placed, Math.min(opensAt, MAX_ZOOM));
  }

  const pinned = opened ?? spot;
  return (
    <>
      <BubbleLayer
        map={map}
        bubbles={bubbles}
        projections={projections}
        size={size}
        marks={marks}
        onOpen={open}
      />
      {pinned &&
        projections.map(({ x, y }, copy) => (
          <span
            key={copy}
            class={opened ? "pin spot" : "pin spot found"}
            style={{ left: `${x(pinned.lon)}px`, top: `${y(pinned.lat)}px` }}
          />
        ))}
      {opened ? (
        <Members bubble={opened} source={source} columns={props.columns} onClose={close} />
      ) : (
        props.children
      )}
      <div class="picture map-wait" aria-busy={loading} />
      <Alert message={error} />
    </>
  );
}

/** Only this is drawn again on each frame of a pan. */
export function LiveMap(props: Props) {
  const bounds = props.bounds ?? WORLD;
  const { ref, size, map, projections, problem, zoomBy } = useMap({ ...props, bounds, reach: WORLD });
  // The map holds still as rows and filters change, so it may need fitting though the user has not moved it.
  const fit = () => (props.box ? props.onMove(null) : map && showAll(map, bounds));
  return (
    <>
      <div class="cluster-layer live-layer">
        <div ref={ref} class="basemap" />
        {map && projections.length > 0 && (
          <Markers {...props} map={map} projections={projections} size={size} />
        )}
      </div>
      <ZoomButtons onZoom={zoomBy} onFit={fit} />
      <Alert message={problem} />
    </>
  );
}
