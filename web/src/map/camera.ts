import type { FitBoundsOptions, MapLibreMap } from "maplibre-gl";
import type { Box, Projection } from "../picture/geometry";

/** Web Mercator ends here. Points beyond it are drawn at the edge. */
const MAX_LATITUDE = 85.051;
const TILE_PX = 512;
const CLOSEST_FIT_ZOOM = 17;

export const onMap = (latitude: number) => Math.max(-MAX_LATITUDE, Math.min(MAX_LATITUDE, latitude));

export function visibleBox(map: MapLibreMap): Box {
  const bounds = map.getBounds();
  return [bounds.getWest(), bounds.getSouth(), bounds.getEast(), bounds.getNorth()];
}

export function showBox(map: MapLibreMap, [west, south, east, north]: Box, options?: FitBoundsOptions) {
  map.fitBounds([west, onMap(south), east, onMap(north)], { ...options, duration: 0 });
}

/** Shows the data, with room around them for the toolbar and the names. */
export function showAll(map: MapLibreMap, [west, south, east, north]: Box) {
  // Mercator gives the polar regions most of a world map, and a few points there should not shrink the rest.
  if (east - west > 300 && north - south > 100) {
    return showBox(map, [west, Math.max(south, -65), east, Math.min(north, 75)]);
  }
  const { clientWidth, clientHeight } = map.getContainer();
  const padding = Math.min(72, clientWidth / 12, clientHeight / 6);
  showBox(map, [west, south, east, north], { padding, maxZoom: CLOSEST_FIT_ZOOM });
}

/** One projection for each copy of the world in which some of the data are in sight. */
export function projectionsOf(map: MapLibreMap, [dataWest, , dataEast]: Box): Projection[] {
  const world = TILE_PX * 2 ** map.getZoom();
  const origin = map.project([0, 0]);
  const y = (latitude: number) =>
    origin.y - (world / (2 * Math.PI)) * Math.atanh(Math.sin((onMap(latitude) * Math.PI) / 180));
  const [west, , east] = visibleBox(map);
  // Outlines may reach past the points, by less than a quarter turn.
  const [first, last] = [Math.ceil((west - dataEast - 90) / 360), Math.floor((east - dataWest + 90) / 360)];
  return Array.from({ length: Math.max(0, last - first + 1) }, (_, copy) => ({
    x: (longitude: number) => origin.x + world * (longitude / 360 + first + copy),
    y,
  }));
}
