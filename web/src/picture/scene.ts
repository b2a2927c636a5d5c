import type { Cluster, Summary, View } from "../api/types";
import { NOISE_COLOR } from "../ui/Swatch";
import type { Projection } from "./geometry";
import { distanceTo, type Line } from "./lines";

/** What is drawn for one cluster, or for the noise. */
export interface Group {
  cluster?: Cluster;
  color: string;
  /** Indices into the view's arrays. */
  points: number[];
  center?: [number, number];
  outline: [number, number][];
  lines?: Line[];
  /** In pixels. It makes the centre a disc whose size tells something. */
  radius?: number;
  /** Beside the centre, in place of the cluster's name. Empty for none. */
  label?: string;
  /** For the tooltip, in place of the cluster's name and its number of rows. */
  title?: string;
  caption?: string;
  /** Whether it stays in full colour while a cluster is marked. */
  unfading?: boolean;
}

export interface Scene {
  view: View;
  /** The noise, then the clusters from the largest down, so that small ones are drawn on top. */
  groups: Group[];
}

export function buildScene(summary: Summary, view: View, outlined: boolean): Scene {
  const noise: Group = { color: NOISE_COLOR, points: [], outline: [] };
  const groups = new Map<number, Group>();
  for (const cluster of summary.clusters.toSorted((a, b) => b.size - a.size)) {
    const outline = (outlined && view.outlines[cluster.id]) || [];
    const center = view.centers[cluster.id];
    groups.set(cluster.id, { cluster, color: cluster.color, points: [], center, outline });
  }
  for (const [point, id] of view.cluster.entries()) (groups.get(id) ?? noise).points.push(point);
  return { view, groups: [noise, ...groups.values()] };
}

export interface Hit extends Pick<Group, "cluster" | "title" | "caption"> {
  /** The offset of the row, if a point was hit. */
  row?: number;
}

const CENTER_REACH_PX = 9;
const POINT_REACH_PX = 10;

function encloses(ring: [number, number][], projection: Projection, x: number, y: number): boolean {
  const corners = ring.map(([cornerX, cornerY]) => [projection.x(cornerX), projection.y(cornerY)] as const);
  const crossings = corners.filter(([fromX, fromY], index) => {
    const [toX, toY] = corners.at(index - 1) as readonly [number, number];
    return fromY > y !== toY > y && x < fromX + ((y - fromY) / (toY - fromY)) * (toX - fromX);
  });
  return crossings.length % 2 === 1;
}

/**
 * What lies at a pixel: a centroid, else the nearest point or line, else an outline around it.
 * A scan of the few thousand points takes under a millisecond, so there is no index to keep fresh.
 */
export function hitTest(
  { view, groups }: Scene,
  projections: Projection[],
  x: number,
  y: number,
): Hit | null {
  let area: Hit | null = null;
  let nearest: Hit | null = null;
  let reach = POINT_REACH_PX;
  for (const projection of projections) {
    const distance = (dataX: number, dataY: number) =>
      Math.hypot(projection.x(dataX) - x, projection.y(dataY) - y);
    for (const group of groups.toReversed()) {
      const { cluster, points, center, outline, radius = 0, lines = [] } = group;
      // A line and its way back share their middle, so only the lines can tell them apart.
      const isDot = center && lines.length === 0;
      if (isDot && distance(...center) < Math.max(radius, CENTER_REACH_PX)) return group;
      for (const line of lines) {
        const away = line.faint ? reach : distanceTo(line, projection, x, y);
        if (away < reach) [reach, nearest] = [away, group];
      }
      if (!area && encloses(outline, projection, x, y)) area = { cluster };
      for (const point of points) {
        const dataX = view.x[point] as number;
        if (Math.abs(projection.x(dataX) - x) >= reach) continue;
        const away = distance(dataX, view.y[point] as number);
        if (away < reach) [reach, nearest] = [away, { cluster, row: view.row[point] }];
      }
    }
  }
  return nearest ?? area;
}
