import type { Marker } from "../api/live";
import type { Cluster } from "../api/types";
import type { Size } from "../lib/size";
import type { Projection } from "../picture/geometry";
import { colorOf, inksOf, opacityOf, type Part, partsOf } from "../picture/palette";

/** A marker, with what is needed to draw it worked out once. */
export interface Bubble {
  marker: Marker;
  lon: number;
  lat: number;
  rows: number;
  radius: number;
  parts: Part[];
}

/** A bubble in one copy of the world. */
export interface Placed {
  bubble: Bubble;
  x: number;
  y: number;
}

const TURN = 2 * Math.PI;
const LONE_PX = 6;
/** The server keeps markers 56 pixels apart. */
const LARGEST_PX = 26;
const RING_PX = 5;
const REACH_PX = 6;

export function bubbleOf(marker: Marker, clusters: Cluster[]): Bubble {
  const { point_count: count, clusters: counts, label, cluster: isMany } = marker.properties;
  const [lon, lat] = marker.geometry.coordinates as [number, number];
  // A lone point's other properties are the user's columns.
  const rows = isMany ? (count ?? 0) : 1;
  return {
    marker,
    lon,
    lat,
    rows,
    radius: isMany ? Math.min(LARGEST_PX, 13 + 2.6 * Math.log10(rows)) : LONE_PX,
    parts: partsOf(isMany ? counts : typeof label === "number" ? { [label]: 1 } : null, clusters),
  };
}

export function place(bubbles: Bubble[], projections: Projection[], { width, height }: Size): Placed[] {
  const placed: Placed[] = [];
  for (const projection of projections) {
    for (const bubble of bubbles) {
      const x = projection.x(bubble.lon);
      if (x < -LARGEST_PX || x > width + LARGEST_PX) continue;
      const y = projection.y(bubble.lat);
      if (y > -LARGEST_PX && y < height + LARGEST_PX) placed.push({ bubble, x, y });
    }
  }
  return placed;
}

/** The nearest to a pixel, if its edge is within `reach`. */
export function nearest(placed: Placed[], x: number, y: number, reach = REACH_PX): Placed | undefined {
  const away = (each: Placed) => Math.hypot(each.x - x, each.y - y) - each.bubble.radius;
  return placed.filter((each) => away(each) <= reach).sort((a, b) => away(a) - away(b))[0];
}

/** The cluster that has most of its rows. */
export const mainCluster = ({ parts }: Bubble) => parts.toSorted((a, b) => b.rows - a.rows)[0]?.cluster;

export function paintBubbles(
  context: CanvasRenderingContext2D,
  dark: boolean,
  placed: Placed[],
  marked: number[],
) {
  const { ink, paper, accent } = inksOf(dark);
  const sector = ({ x, y }: Placed, radius: number, fill: string, from = 0, to = 1) => {
    context.beginPath();
    if (to - from < 1) context.moveTo(x, y);
    context.arc(x, y, radius, (from - 0.25) * TURN, (to - 0.25) * TURN);
    context.fillStyle = fill;
    context.fill();
  };
  context.font = '600 12px "Inter Variable", system-ui, sans-serif';
  context.textAlign = "center";
  context.textBaseline = "middle";
  for (const each of placed) {
    const { radius, rows, parts, marker } = each.bubble;
    context.globalAlpha = 1;
    sector(each, radius + 1.5, paper);
    if (parts.length === 0) sector(each, radius, accent);
    let before = 0;
    for (const part of parts) {
      context.globalAlpha = opacityOf([part], marked);
      sector(each, radius, colorOf(part), before / rows, (before + part.rows) / rows);
      before += part.rows;
    }
    if (rows === 1) continue;
    context.globalAlpha = 1;
    if (parts.length > 0) sector(each, radius - RING_PX, paper);
    context.globalAlpha = opacityOf(parts, marked);
    context.fillStyle = parts.length > 0 ? ink : paper;
    context.fillText(String(marker.properties.point_count_abbreviated), each.x, each.y + 0.5);
  }
}
