import type { Cluster, Summary } from "../api/types";
import { plural } from "../lib/format";
import type { Group } from "../picture/scene";
import type { Frame } from "../result/useFrame";
import { inkOf } from "./routeScene";
import { inView } from "./TrackMap";
import { clusterOf, figure, type Part, type Visit } from "./tables";
import { formatClock, formatDuration, formatLength, joined } from "./words";

const MOST_DRAWN = 3000;

export const describePlace = (place: Cluster): [string, string] => [
  formatDuration((figure(place, "hours") ?? 0) * 60),
  plural(figure(place, "visits") ?? 0, "visit"),
];

/** The places with their hours as their size, the longest first. With `visits`, just those count. */
export function placesOf({ clusters }: Summary, visits?: Visit[]): Cluster[] {
  const own = new Map<number, { visits: number; hours: number }>();
  for (const { cluster, duration_min: minutes } of visits ?? []) {
    const { visits: count = 0, hours = 0 } = own.get(cluster) ?? {};
    own.set(cluster, { visits: count + 1, hours: hours + minutes / 60 });
  }
  return clusters
    .filter(({ id }) => !visits || own.has(id))
    .map((place) => ({ ...place, center: { ...place.center, ...own.get(place.id) } }))
    .map((place) => ({ ...place, size: figure(place, "hours") ?? 0 }))
    .sort((a, b) => b.size - a.size);
}

/** A disc for each place, whose area grows with its hours. */
export function placeGroups({ view }: Frame, places: Cluster[], selected: number | null): Group[] {
  const most = places[0]?.size || 1;
  const widest = places.length > 100 ? 9 : 20;
  return places
    .filter(({ key }, rank) => rank < MOST_DRAWN || key === selected)
    .map((cluster) => ({
      cluster,
      color: cluster.color,
      points: [],
      outline: [],
      center: view.centers[cluster.id],
      radius: 4 + widest * Math.sqrt(cluster.size / most),
      caption: joined(...describePlace(cluster)),
    }));
}

/** What a stay or a trip is, and its figures. */
export function describePart(summary: Summary, part: Part): [string, string] {
  const name = (id: number | null) => clusterOf(summary, id)?.name ?? "…";
  const hasEnds = part.from_cluster !== null || part.to_cluster !== null;
  const trip = hasEnds ? `${name(part.from_cluster)} → ${name(part.to_cluster)}` : "Trip";
  return [
    part.kind === "stay" ? name(part.cluster) : trip,
    joined(
      formatClock(part),
      formatDuration(part.duration_min),
      formatLength(part.length_m),
      part.inferred && "inferred",
    ),
  ];
}

export function tripGroups({ summary, view }: Frame, parts: Part[], pointed: Part | null, dark: boolean) {
  return parts.flatMap((part): Group[] => {
    if (!part.line) return [];
    const [title, caption] = describePart(summary, part);
    const width = part === pointed ? 4.5 : 2;
    const line = { path: inView(view, part.line), width, directed: true, dashed: part.inferred };
    return [{ color: inkOf(dark), points: [], outline: [], lines: [line], title, caption, unfading: true }];
  });
}
