import type { Size } from "../lib/size";
import { contains, type Projection } from "./geometry";
import { centersInSight, inSight, LABEL_FONT, MOST_LABELS, placeLabels } from "./labels";
import { inksOf } from "./palette";
import type { Group, Scene } from "./scene";

export interface Brush {
  context: CanvasRenderingContext2D;
  size: Size;
  projection: Projection;
  dark: boolean;
}

const TURN = 2 * Math.PI;

export function paintOutline({ context, projection }: Brush, { outline, color }: Group, marked: boolean) {
  if (outline.length < 2) return;
  context.beginPath();
  for (const [x, y] of outline) context.lineTo(projection.x(x), projection.y(y));
  context.closePath();
  context.fillStyle = context.strokeStyle = color;
  context.globalAlpha = marked ? 0.14 : 0.08;
  context.fill();
  context.globalAlpha = marked ? 1 : 0.6;
  context.lineWidth = marked ? 2 : 1;
  context.lineJoin = "round";
  context.stroke();
}

export function paintPoints({ context, size, projection }: Brush, { view }: Scene, { points, color }: Group) {
  // The more points, the smaller each, so that the density still shows.
  const radius = Math.max(1.4, Math.min(4, Math.sqrt((size.width * size.height) / view.x.length) / 7));
  const sight = inSight(size);
  context.fillStyle = color;
  context.globalAlpha = 0.8;
  for (const point of points) {
    const x = projection.x(view.x[point] as number);
    // A map's y is slow to work out, and most points of a second copy of the world are out of sight.
    if (x < sight[0] || x > sight[2]) continue;
    const y = projection.y(view.y[point] as number);
    if (!contains(sight, x, y)) continue;
    // At this size a square looks the same as a circle, and is several times faster.
    if (radius < 1.6) {
      context.fillRect(x - 1.2, y - 1.2, 2.4, 2.4);
    } else {
      context.beginPath();
      context.arc(x, y, radius, 0, TURN);
      context.fill();
    }
  }
}

/** Centroids, and the names that fit beside them. */
export function paintCenters({ context, size, projection, dark }: Brush, groups: Group[]) {
  const { ink, paper } = inksOf(dark);
  const centers = centersInSight(groups, projection, size);
  const radius = centers.length > MOST_LABELS ? 4 : 5.5;

  context.globalAlpha = 1;
  for (const { x, y, color, radius: disc } of centers) {
    for (const [ring, fill] of [
      [disc ? 1.5 : 3, paper],
      ...(disc ? [] : [[1.5, ink] as const]),
      [0, color],
    ] as const) {
      context.beginPath();
      context.arc(x, y, (disc ?? radius - 1) + ring, 0, TURN);
      context.fillStyle = fill;
      context.fill();
    }
  }

  context.font = LABEL_FONT;
  context.textAlign = "center";
  context.textBaseline = "middle";
  for (const { text, box } of placeLabels(groups, projection, size)) {
    const [left, top, right, bottom] = box;
    context.beginPath();
    context.roundRect(left, top, right - left, bottom - top, 6);
    context.fillStyle = paper;
    context.globalAlpha = 0.86;
    context.fill();
    context.fillStyle = ink;
    context.globalAlpha = 1;
    context.fillText(text, (left + right) / 2, (top + bottom) / 2 + 0.5);
  }
}
