import { LngLat, MapLibreMap, ScaleControl, setWorkerUrl } from "maplibre-gl";
import "maplibre-gl/dist/maplibre-gl.css";
import workerUrl from "maplibre-gl/dist/maplibre-gl-worker.mjs?url";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../lib/async";
import { useSize } from "../lib/size";
import { useDark } from "../lib/theme";
import { type Box, formatBox, type Projection } from "../picture/geometry";
import { onMap, projectionsOf, showAll, showBox, visibleBox } from "./camera";
import { showOffline } from "./offline";
import { useStreets } from "./Streets";
import "./map.css";

setWorkerUrl(workerUrl);

const MIN_ZOOM = -1;
export const MAX_ZOOM = 20;

/** The event data for a move that the user asked for, which then goes in the URL. */
export const BY_USER = { originalEvent: new Event("click") };

/** North stays up and the ground flat, which lets the clusters be drawn as on a plot. */
function createMap(container: HTMLElement): MapLibreMap {
  const map = new MapLibreMap({
    container,
    dragRotate: false,
    touchPitch: false,
    maxPitch: 0,
    minZoom: MIN_ZOOM,
    maxZoom: MAX_ZOOM,
    trackResize: false,
    // Without it the map is blank in an exported picture.
    canvasContextAttributes: { preserveDrawingBuffer: true },
    attributionControl: { compact: false },
    // By default the world must fill the height, which would cut off worldwide data on a tall screen.
    transformConstrain: ({ lng, lat }, zoom) => ({
      center: new LngLat(lng, onMap(lat)),
      zoom: Math.max(MIN_ZOOM, Math.min(MAX_ZOOM, zoom)),
    }),
  });
  map.touchZoomRotate.disableRotation();
  map.keyboard.disableRotation();
  map.addControl(new ScaleControl(), "bottom-left");
  return map;
}

/** Keeps a basemap on the map: streets if they are on and can be had, else the offline one. */
function useBasemap(map: MapLibreMap | undefined): string | undefined {
  const dark = useDark();
  const { styleUrl, host } = useStreets();
  const [problem, setProblem] = useState<string>();

  useEffect(() => {
    if (!map) return;
    setProblem(undefined);
    const offline = () => showOffline(map, dark, (error) => setProblem(messageOf(error)));
    if (!styleUrl) return offline();

    let stopOffline: (() => void) | undefined;
    let arrived = false;
    const loads = map.on("style.load", () => {
      arrived = true;
    });
    // A missing tile is no reason to give up the streets, but a missing style is.
    const errors = map.on("error", () => {
      if (arrived || stopOffline) return;
      setProblem(`Streets could not be loaded from ${host}. This is the offline map.`);
      stopOffline = offline();
    });
    map.setStyle(styleUrl, { diff: false });
    return () => {
      loads.unsubscribe();
      errors.unsubscribe();
      stopOffline?.();
    };
  }, [map, dark, styleUrl, host]);

  return problem;
}

export interface Camera {
  /** What to fit while there is no `box`. */
  bounds: Box;
  /** Where there may ever be something to draw, if that is more than `bounds`. */
  reach?: Box;
  box: Box | null;
  onMove(box: Box | null): void;
  /** The browser has no WebGL. */
  onUnavailable(): void;
}

/** A map with its basemap, in the element that is given `ref`. */
export function useMap({ bounds, reach = bounds, box, onMove, onUnavailable }: Camera) {
  const ref = useRef<HTMLDivElement>(null);
  const size = useSize(ref);
  const [map, setMap] = useState<MapLibreMap>();
  const [projections, setProjections] = useState<Projection[]>([]);
  const problem = useBasemap(map);
  /** Only the user's own moves go in the URL. Without one, the map goes on fitting the data. */
  const movedByUser = useRef(false);

  useLayoutEffect(() => {
    let created: MapLibreMap;
    try {
      created = createMap(ref.current as HTMLElement);
    } catch {
      return onUnavailable();
    }
    created.on("move", (event) => {
      if (event.originalEvent) movedByUser.current = true;
      setProjections(projectionsOf(created, reach));
    });
    created.on("moveend", () => {
      if (movedByUser.current) onMove(visibleBox(created));
      movedByUser.current = false;
    });
    setMap(created);
    return () => {
      movedByUser.current = false;
      created.remove();
    };
  }, []);

  useLayoutEffect(() => {
    if (!map || size.width === 0 || size.height === 0) return;
    const canvas = map.getCanvas();
    const resized = canvas.clientWidth !== size.width || canvas.clientHeight !== size.height;
    if (!resized && box && formatBox(box) === formatBox(visibleBox(map))) return;
    movedByUser.current = false;
    if (resized) map.resize();
    if (box) showBox(map, box);
    else showAll(map, bounds);
  }, [map, box, size]);

  function zoomBy(steps: number) {
    map?.zoomTo(map.getZoom() + steps, { duration: 200 }, BY_USER);
  }

  return { ref, map, size, projections, problem, zoomBy };
}
