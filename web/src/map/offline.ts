import type { FeatureCollection } from "geojson";
import type { GeoJSONSource, MapLibreMap, StyleSpecification } from "maplibre-gl";
import { geography } from "../api";
import { formatBox, queryBox } from "../picture/geometry";
import { placeLabels } from "../picture/labels";
import type { Scene } from "../picture/scene";
import { projectionsOf, visibleBox } from "./camera";
import { coarseShapes, fineShapes, type Shapes } from "./shapes";

const LIGHT = { water: "#d9e4ee", land: "#f8f8f5", border: "#b9bcc4", text: "#69707d" };
const DARK = { water: "#0e131b", land: "#242932", border: "#4b5260", text: "#939aa8" };
const FINE_FROM_ZOOM = 5;
const PIXELS_PER_TOWN = 22_000;
const EMPTY: FeatureCollection = { type: "FeatureCollection", features: [] };

function style(dark: boolean): StyleSpecification {
  const { water, land, border, text } = dark ? DARK : LIGHT;
  const source = (attribution: string) => ({ type: "geojson" as const, data: EMPTY, attribution });
  const shapes = source("Natural Earth");
  const towns = source(
    '<a href="https://www.geonames.org/" target="_blank" rel="noopener">GeoNames</a> (CC BY)',
  );
  return {
    version: 8,
    sources: { land: shapes, lakes: shapes, borders: shapes, regions: shapes, towns, centers: shapes },
    layers: [
      { id: "sea", type: "background", paint: { "background-color": water } },
      { id: "land", source: "land", type: "fill", paint: { "fill-color": land } },
      // These are too coarse to be believed at street level.
      { id: "lakes", source: "lakes", type: "fill", maxzoom: 11, paint: { "fill-color": water } },
      {
        id: "regions",
        source: "regions",
        type: "line",
        minzoom: 2.5,
        maxzoom: 10,
        paint: { "line-color": border, "line-opacity": 0.4 },
      },
      { id: "borders", source: "borders", type: "line", paint: { "line-color": border, "line-width": 0.8 } },
      { id: "towns", source: "towns", type: "circle", paint: { "circle-color": border, "circle-radius": 2 } },
      {
        id: "town-names",
        source: "towns",
        type: "symbol",
        layout: {
          "text-field": ["get", "name"],
          // With no `glyphs` in the style, MapLibre draws labels in the page's own font.
          "text-font": ["Inter Variable"],
          "text-size": 11.5,
          "text-anchor": "top",
          "text-offset": [0, 0.35],
          "text-padding": 8,
          "symbol-sort-key": ["-", ["get", "population"]],
        },
        paint: { "text-color": text, "text-halo-color": land, "text-halo-width": 1.2 },
      },
      // Unseen text that takes up the room of each cluster's centre and label, so that no town's name lies there.
      {
        id: "centers",
        source: "centers",
        type: "symbol",
        layout: {
          "text-field": ["get", "text"],
          "text-font": ["Inter Variable"],
          "text-size": 13,
          "text-padding": 6,
          "text-max-width": 40,
          "text-allow-overlap": true,
        },
        paint: { "text-opacity": 0 },
      },
    ],
  };
}

async function townsInSight(map: MapLibreMap): Promise<Shapes> {
  const { clientWidth, clientHeight } = map.getContainer();
  const limit = Math.max(8, Math.round((clientWidth * clientHeight) / PIXELS_PER_TOWN));
  const towns = await geography.towns(formatBox(queryBox(visibleBox(map))), limit);
  const features: FeatureCollection["features"] = towns.map(({ lon, lat, ...properties }) => ({
    type: "Feature",
    geometry: { type: "Point", coordinates: [lon, lat] },
    properties,
  }));
  return { towns: { ...EMPTY, features } };
}

const room = (text: string, coordinates: number[]): FeatureCollection["features"][number] => ({
  type: "Feature",
  geometry: { type: "Point", coordinates },
  properties: { text },
});

/** Calls `put` now, and after each move and each new style, until stopped. */
function whenSettled(map: MapLibreMap, put: () => void): () => void {
  put();
  const listening = [map.on("style.load", put), map.on("moveend", put)];
  return () => {
    for (const each of listening) each.unsubscribe();
  };
}

/** Hides the offline map's town names that lie under a cluster's centre or label, or repeat it, until stopped. */
export function keepClear(map: MapLibreMap, { view, groups }: Scene): () => void {
  function put() {
    if (!map.getLayer("town-names")) return;
    const { clientWidth: width, clientHeight: height } = map.getContainer();
    const labels = projectionsOf(map, view.bounds).flatMap((each) =>
      placeLabels(groups, each, { width, height }),
    );
    const features = [
      ...view.centers.map((center) => room("MM\nMM", center)),
      ...labels.map(({ text, box }) =>
        room(text, map.unproject([(box[0] + box[2]) / 2, (box[1] + box[3]) / 2]).toArray()),
      ),
    ];
    map.getSource<GeoJSONSource>("centers")?.setData({ ...EMPTY, features });
    map.setFilter("town-names", ["!", ["in", ["get", "name"], ["literal", labels.map(({ text }) => text)]]]);
  }
  return whenSettled(map, put);
}

/** Likewise for the names under markers. */
export function keepClearOf(map: MapLibreMap, places: number[][]): () => void {
  const features = places.map((place) => room("MMM\nMMM", place));
  return whenSettled(map, () => {
    if (!map.isMoving()) map.getSource<GeoJSONSource>("centers")?.setData({ ...EMPTY, features });
  });
}

/** Shows the basemap that ships with Parvi, and keeps it in step with the camera until stopped. */
export function showOffline(map: MapLibreMap, dark: boolean, onError: (error: unknown) => void): () => void {
  const shown = new Map<string, unknown>();
  let latest = 0;
  let fine = false;

  async function update() {
    const turn = ++latest;
    fine ||= map.getZoom() >= FINE_FROM_ZOOM;
    const put = (shapes: Shapes) => {
      if (turn !== latest) return;
      for (const [name, data] of Object.entries(shapes)) {
        if (shown.get(name) !== data) map.getSource<GeoJSONSource>(name)?.setData(data);
        shown.set(name, data);
      }
    };
    const ground = async () => {
      const coarse = await coarseShapes();
      if (!shown.has("land")) put(coarse);
      if (fine) put(await fineShapes());
    };
    await Promise.all([ground(), townsInSight(map).then(put)]).catch(
      (error) => turn === latest && onError(error),
    );
  }

  let moves: { unsubscribe(): void } | undefined;
  const loads = map.on("style.load", () => {
    moves ??= map.on("moveend", update);
    update();
  });
  map.setStyle(style(dark), { diff: false });
  return () => {
    latest++;
    loads.unsubscribe();
    moves?.unsubscribe();
  };
}
