import type { View } from "../api/types";

/** Least x, least y, greatest x, greatest y, in the units of the data. */
export type Box = [number, number, number, number];

/** From the units of the data to pixels. */
export interface Projection {
  x(value: number): number;
  y(value: number): number;
}

export function parseBox(text: string | null): Box | null {
  const box = (text ?? "").split(",").map(Number) as Box;
  return box.length === 4 && box.every(Number.isFinite) && box[0] < box[2] && box[1] < box[3] ? box : null;
}

/** With just enough digits to place each edge within a pixel. */
export function formatBox(box: Box): string {
  return box
    .map((edge, index) => {
      const span = Math.abs(index % 2 ? box[3] - box[1] : box[2] - box[0]);
      const digits = Math.ceil(Math.log10(Math.abs(edge) / span)) + 4;
      return Number(edge.toPrecision(Math.min(17, Math.max(1, digits || 1))));
    })
    .join();
}

export function contains([left, bottom, right, top]: Box, x: number, y: number): boolean {
  return x >= left && x <= right && y >= bottom && y <= top;
}

/** A map's box as the server takes it: within ±180°, with west above east across the antimeridian. */
export function queryBox([west, south, east, north]: Box): Box {
  if (east - west >= 360) return [-180, south, 180, north];
  const wrap = (longitude: number) => longitude - 360 * Math.round(longitude / 360);
  return [wrap(west), south, wrap(east), north];
}

/** A box that shows one cluster with some room around it, even if its points all coincide. */
export function boxAround({ outlines, centers, bounds }: View, id: number): Box {
  const corners = [...(outlines[id] ?? []), ...centers.slice(id, id + 1)];
  const extent = (axis: 0 | 1) => {
    const values = corners.map((corner) => corner[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    const whole = (axis ? bounds[3] - bounds[1] : bounds[2] - bounds[0]) || 1;
    const room = (high - low) * 0.2 || whole / 100;
    return [low - room, high + room] as const;
  };
  const [[left, right], [bottom, top]] = [extent(0), extent(1)];
  return [left, bottom, right, top];
}
