import type { Size } from "../lib/size";
import { type Box, contains, type Projection } from "./geometry";
import type { Group } from "./scene";

export const LABEL_FONT = '500 12px "Inter Variable", sans-serif';
const LABEL_HEIGHT = 20;
const CENTER_ROOM = 11;
const SMALL_CLUSTER_PX = 50;
const LABEL_CHARACTERS = 30;
/** With more clusters than this in sight, names would hide the points. */
export const MOST_LABELS = 30;

export const inSight = ({ width, height }: Size): Box => [-8, -8, width + 8, height + 8];

const ruler = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;

function overlaps(a: Box, b: Box): boolean {
  return a[0] < b[2] && b[0] < a[2] && a[1] < b[3] && b[1] < a[3];
}

function shorten(name: string): string {
  const characters = [...name];
  return characters.length > LABEL_CHARACTERS
    ? `${characters.slice(0, LABEL_CHARACTERS - 1).join("")}…`
    : name;
}

export function centersInSight(groups: Group[], projection: Projection, size: Size) {
  return groups
    .flatMap(({ center, color, cluster, outline, radius, label = cluster?.name }) =>
      center ? { x: projection.x(center[0]), y: projection.y(center[1]), color, outline, radius, label } : [],
    )
    .filter(({ x, y }) => contains(inSight(size), x, y));
}

/** The names that fit beside their centres, in pixels. Earlier groups have first claim on the room. */
export function placeLabels(groups: Group[], projection: Projection, size: Size) {
  const centers = centersInSight(groups, projection, size);
  const labels: { text: string; box: Box }[] = [];
  // Among discs the first few matter most, so they keep their names in a crowd.
  const isCrowded = centers.length > MOST_LABELS;
  if (isCrowded && !centers[0]?.radius) return labels;
  ruler.font = LABEL_FONT;
  const named = centers.filter(({ label }) => label).slice(0, isCrowded ? MOST_LABELS / 2 : undefined);
  const taken = named.map(({ x, y }): Box => [x - 7, y - 7, x + 7, y + 7]);
  for (const { x, y, label = "", outline, radius = 0 } of named) {
    const name = shorten(label);
    const room = Math.max(CENTER_ROOM, radius + 4);
    const width = ruler.measureText(name).width + 12;
    const left = Math.max(2, Math.min(size.width - width - 2, x - width / 2));
    const summit = Math.min(y - room, ...outline.map((corner) => projection.y(corner[1])));
    // A name would hide most of a small cluster, so there it goes outside.
    const outside = y - summit < SMALL_CLUSTER_PX ? [summit - LABEL_HEIGHT] : [];
    const place = [...outside, y - room - LABEL_HEIGHT, y + room]
      .map((top): Box => [left, top, left + width, top + LABEL_HEIGHT])
      .find((box) => box[1] >= 0 && !taken.some((other) => overlaps(box, other)));
    if (!place) continue;
    taken.push(place);
    labels.push({ text: name, box: place });
  }
  return labels;
}
