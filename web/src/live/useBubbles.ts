import type { MapLibreMap } from "maplibre-gl";
import { useMemo, useRef } from "preact/hooks";
import { live, type Source } from "../api/live";
import type { Cluster } from "../api/types";
import { useLoad } from "../lib/async";
import { visibleBox } from "../map/camera";
import { type Bubble, bubbleOf } from "./bubbles";

const RADIANS = Math.PI / 180;
/** A box from the URL gives a zoom a hair under the one that it was made at. */
const ZOOM_SLACK = 0.02;

export const levelOf = (map: MapLibreMap) => Math.max(0, Math.floor(map.getZoom() + ZOOM_SLACK));

/** The view, grown to whole half tiles with a margin, so that most frames of a pan ask for nothing. */
function viewportOf(map: MapLibreMap) {
  const zoom = levelOf(map);
  const cell = 180 / 2 ** zoom;
  const grown = (degrees: number, side: number) => Math.round(degrees / cell + side) * cell;
  const grownLatitude = (latitude: number, side: number) => {
    const y = grown(Math.asinh(Math.tan(latitude * RADIANS)) / RADIANS, side);
    return Math.abs(y) >= 180 ? 90 * Math.sign(y) : Math.atan(Math.sinh(y * RADIANS)) / RADIANS;
  };
  const [west, south, east, north] = visibleBox(map);
  const [left, right] = [grown(west, -1), grown(east, 1)];
  const [from, to] = right - left >= 360 ? [-180, 180] : [left, right];
  return { zoom, bbox: [from, grownLatitude(south, -1), to, grownLatitude(north, 1)].join() };
}

const NONE: Bubble[] = [];

/** The markers in and around the view. The old ones stay on show until the new ones are here. */
export function useBubbles(map: MapLibreMap, source: Source, clusters: Cluster[], revision: number | null) {
  const viewport = viewportOf(map);
  const latest = useRef({ zoom: 0, bubbles: NONE });
  latest.current.zoom = viewport.zoom;

  const { data = NONE, ...state } = useLoad(async () => {
    const markers = await live.markers(source, viewport);
    // Markers for a zoom that has been left would only flash by. Those for a box just left still mostly serve.
    if (viewport.zoom === latest.current.zoom)
      latest.current.bubbles = markers.map((marker) => bubbleOf(marker, clusters));
    return latest.current.bubbles;
  }, [source, viewport, revision, useNames(clusters)]);
  return { bubbles: data, ...state };
}

/** Stands for the clusters among the inputs, which are compared on every frame. */
const useNames = (clusters: Cluster[]) => useMemo(() => clusters.map(({ name }) => name).join(), [clusters]);
