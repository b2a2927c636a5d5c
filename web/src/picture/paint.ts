import type { Size } from "../lib/size";
import { type Box, contains, type Projection } from "./geometry";
import type { Group, Scene } from "./scene";

export interface Brush {
  context: CanvasRenderingContext2D;
  size: Size;
  projection: Projection;
  dark: boolean;
}

const TURN = 2 * Math.PI;
const LABEL_HEIGHT = 20;
const CENTER_ROOM = 11;
const SMALL_CLUSTER_PX = 50;
const LABEL_CHARACTERS = 30;
/** With more clusters than this in sight, names would hide the points. */
const MOST_LABELS = 30;

const inSight = ({ width, height }: Size): Box => [-8, -8, width + 8, height + 8];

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

function overlaps(a: Box, b: Box): boolean {
  return a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
}

function shorten(name: string): string {
  const characters = [...name];
  return characters.length > LABEL_CHARACTERS
    ? `${characters.slice(0, LABEL_CHARACTERS - 1).join("")}…`
    : name;
}

/** Centroids, and the names that fit beside them. Earlier groups have first claim on the room. */
export function paintCenters({ context, size, projection, dark }: Brush, groups: Group[]) {
  const [ink, paper] = dark ? ["#eceef3", "#16181d"] : ["#1a1d26", "#ffffff"];
  const centers = groups
    .flatMap(({ center, color, cluster, outline }) =>
      center && cluster
        ? { x: projection.x(center[0]), y: projection.y(center[1]), color, cluster, outline }
        : [],
    )
    .filter(({ x, y }) => contains(inSight(size), x, y));
  const radius = centers.length > MOST_LABELS ? 4 : 5.5;

  context.globalAlpha = 1;
  for (const { x, y, color } of centers) {
    for (const [ring, fill] of [
      [3, paper],
      [1.5, ink],
      [0, color],
    ] as const) {
      context.beginPath();
      context.arc(x, y, radius + ring - 1, 0, TURN);
      context.fillStyle = fill;
      context.fill();
    }
  }
  if (centers.length > MOST_LABELS) return;

  context.font = '500 12px "Inter Variable", sans-serif';
  context.textAlign = "center";
  context.textBaseline = "middle";
  const taken = centers.map(({ x, y }): Box => [x - 7, y - 7, x + 7, y + 7]);
  for (const { x, y, cluster, outline } of centers) {
    const name = shorten(cluster.name);
    const width = context.measureText(name).width + 12;
    const left = Math.max(2, Math.min(size.width - width - 2, x - width / 2));
    const summit = Math.min(y - CENTER_ROOM, ...outline.map((corner) => projection.y(corner[1])));
    // A name would hide most of a small cluster, so there it goes outside.
    const outside = y - summit < SMALL_CLUSTER_PX ? [summit - LABEL_HEIGHT] : [];
    const place = [...outside, y - CENTER_ROOM - LABEL_HEIGHT, y + CENTER_ROOM]
      .map((top): Box => [left, top, left + width, top + LABEL_HEIGHT])
      .find((box) => box[1] >= 0 && !taken.some((other) => overlaps(box, other)));
    if (!place) continue;
    taken.push(place);
    context.beginPath();
    context.roundRect(left, place[1], width, LABEL_HEIGHT, 6);
    context.fillStyle = paper;
    context.globalAlpha = 0.86;
    context.fill();
    context.fillStyle = ink;
    context.globalAlpha = 1;
    context.fillText(name, left + width / 2, place[1] + LABEL_HEIGHT / 2 + 0.5);
  }
}
