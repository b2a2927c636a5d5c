import type { Projection } from "./geometry";
import type { Brush } from "./paint";
import { inksOf } from "./palette";

export type Position = [number, number];

export interface Line {
  path: Position[];
  /** In pixels. */
  width: number;
  /** For one of many, which add up where they run together. It does not answer the pointer. */
  faint?: boolean;
  /** It has arrows, and keeps to the right, so that the way back lies beside it and not under it. */
  directed?: boolean;
  dashed?: boolean;
  /** In place of its group's. */
  color?: string;
}

const ARROW_EVERY_PX = 110;
/** Zoomed far in, one leg of a line can be millions of pixels long. */
const MOST_ARROWS_OF_A_LEG = 200;

function pixelsOf({ path, width, directed }: Line, projection: Projection): Position[] {
  const pixels = path.map(([x, y]): Position => [projection.x(x), projection.y(y)]);
  if (!directed) return pixels;
  return pixels.map(([x, y], index) => {
    const [[fromX, fromY], [toX, toY]] = [pixels[index - 1] ?? [x, y], pixels[index + 1] ?? [x, y]];
    const shift = (width / 2 + 1) / (Math.hypot(toX - fromX, toY - fromY) || 1);
    return [x - (toY - fromY) * shift, y + (toX - fromX) * shift];
  });
}

function legsOf(pixels: Position[]) {
  return pixels.slice(1).map(([toX, toY], index) => {
    const [x, y] = pixels[index] as Position;
    const length = Math.hypot(toX - x, toY - y);
    return { x, y, length, alongX: (toX - x) / (length || 1), alongY: (toY - y) / (length || 1) };
  });
}

/** From a pixel to the line's edge. */
export function distanceTo(line: Line, projection: Projection, atX: number, atY: number): number {
  let least = Number.POSITIVE_INFINITY;
  for (const { x, y, length, alongX, alongY } of legsOf(pixelsOf(line, projection))) {
    const run = Math.max(0, Math.min(length, (atX - x) * alongX + (atY - y) * alongY));
    least = Math.min(least, Math.hypot(x + run * alongX - atX, y + run * alongY - atY));
  }
  return least - line.width / 2;
}

function arrowsOn(pixels: Position[], size: number): Path2D {
  const arrows = new Path2D();
  let run = ARROW_EVERY_PX / 3;
  for (const { x, y, length, alongX, alongY } of legsOf(pixels)) {
    const corner = (ahead: number, aside: number): Position => [
      x + (run + ahead * size) * alongX - aside * size * alongY,
      y + (run + ahead * size) * alongY + aside * size * alongX,
    ];
    for (; run < length; run += Math.max(ARROW_EVERY_PX, length / MOST_ARROWS_OF_A_LEG)) {
      arrows.moveTo(...corner(1.1, 0));
      arrows.lineTo(...corner(-0.9, 0.9));
      arrows.lineTo(...corner(-0.9, -0.9));
      arrows.closePath();
    }
    run -= length;
  }
  return arrows;
}

export function paintLine({ context, projection, dark }: Brush, line: Line, groupColor: string) {
  const { width, faint, directed, dashed, color = groupColor } = line;
  const pixels = pixelsOf(line, projection);
  const path = new Path2D();
  for (const pixel of pixels) path.lineTo(...pixel);
  const arrows = directed ? arrowsOn(pixels, 3 + width * 0.8) : undefined;
  context.save();
  context.lineJoin = context.lineCap = "round";
  if (!faint) {
    // An edge in the page's colour keeps crossing lines apart.
    context.globalAlpha = 0.8;
    context.strokeStyle = inksOf(dark).paper;
    context.lineWidth = width + 2;
    context.stroke(path);
    context.lineWidth = 2;
    if (arrows) context.stroke(arrows);
  }
  context.globalAlpha = faint ? 0.4 : 1;
  context.strokeStyle = context.fillStyle = color;
  context.lineWidth = width;
  if (dashed) context.setLineDash([width, 2.5 * width]);
  context.stroke(path);
  if (arrows) context.fill(arrows);
  context.restore();
}
