import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { View } from "../api/types";
import type { Box } from "../picture/geometry";
import type { Position } from "../picture/lines";
import { Picture } from "../picture/Picture";
import type { Group } from "../picture/scene";
import type { Shown } from "../result/shown";

/** In degrees. A lone place is shown with a few streets around it. */
const LEAST_ROOM = 0.002;

/** The path in the copy of the world where the view has its data. */
export function inView({ bounds }: View, path: Position[]): Position[] {
  const turns = Math.round(((bounds[0] + bounds[2]) / 2 - (path[0]?.[0] ?? 0)) / 360);
  return turns === 0 ? path : path.map(([lon, lat]) => [lon + 360 * turns, lat]);
}

/** A box around all that is drawn for these groups, with room for the toolbar and the names. */
export function boxOf(groups: Group[]): Box | null {
  let [west, south, east, north] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { center, lines = [] } of groups) {
    for (const [lon, lat] of [...(center ? [center] : []), ...lines.flatMap(({ path }) => path)]) {
      [west, east] = [Math.min(west, lon), Math.max(east, lon)];
      [south, north] = [Math.min(south, lat), Math.max(north, lat)];
    }
  }
  if (west > east) return null;
  const across = Math.max(LEAST_ROOM, (east - west) * 0.14);
  const up = Math.max(LEAST_ROOM, (north - south) * 0.12);
  return [west - across, south - up, east + across, north + 2.8 * up];
}

interface Props extends Shown {
  groups: Group[];
  /** What to show until the user moves the map. */
  fit: Box | null;
  children: ComponentChildren;
}

/** The map, with these groups in place of the fixes. `children` go in its toolbar. */
export function TrackMap({ groups, fit, children, ...shown }: Props) {
  const { view } = shown.frame;
  const scene = useMemo(() => {
    const centers = groups.flatMap(({ center }) => (center ? [center] : []));
    return { groups, view: { ...view, x: [], y: [], total: 0, centers } };
  }, [groups, view]);
  const box = useMemo(() => shown.box ?? fit, [shown.box, fit?.join()]);
  return <Picture {...shown} box={box} own={{ scene, tools: children }} />;
}
