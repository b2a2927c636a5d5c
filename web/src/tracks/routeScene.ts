import type { Cluster } from "../api/types";
import { plural } from "../lib/format";
import type { Line } from "../picture/lines";
import type { Group } from "../picture/scene";
import type { Frame } from "../result/useFrame";
import { NOISE_COLOR } from "../ui/Swatch";
import { inView } from "./TrackMap";
import { clusterOf, figure, type Tables, type Trip } from "./tables";
import { formatDuration, formatLength, joined } from "./words";

/** Of many routes or spots, only the busiest get a label. */
const LABELLED = 8;
const FEW_ROUTES = 20;

/** For what belongs to no cluster, and must stand out from all of them. */
export const inkOf = (dark: boolean) => (dark ? "#d5d9e2" : "#343a48");

export const describeRoute = (route: Cluster): [string, string] => [
  plural(figure(route, "trips") ?? 0, "trip"),
  formatDuration(figure(route, "duration_min")) || formatLength(figure(route, "length_m")),
];

export function routeGroups(
  { summary, view }: Frame,
  routes: Tables["routes"][],
  directed: boolean,
  selected?: Cluster,
): Group[] {
  const most = summary.clusters.reduce((most, each) => Math.max(most, figure(each, "trips") ?? 0), 1);
  return routes.flatMap(({ cluster: id, line }) => {
    const cluster = clusterOf(summary, id);
    if (!cluster) return [];
    const width = 1.5 + 3.5 * Math.sqrt((figure(cluster, "trips") ?? 0) / most);
    const label = joined(...describeRoute(cluster));
    return {
      cluster,
      color: cluster.color,
      points: [],
      outline: [],
      lines: [{ path: inView(view, line), width, directed }],
      center:
        id < LABELLED || routes.length <= FEW_ROUTES || cluster === selected ? view.centers[id] : undefined,
      radius: 3,
      label,
      caption: label,
    };
  });
}

const faintLines = ({ view }: Frame, trips: Trip[]): Line[] =>
  trips.map(({ line }) => ({ path: inView(view, line), width: 1.25, faint: true }));

/** A route with its trips under it, and the chosen one on top. */
export function withTrips(
  frame: Frame,
  route: Group,
  trips: Trip[],
  chosen: Trip | undefined,
  dark: boolean,
) {
  const top = chosen ? [{ path: inView(frame.view, chosen.line), width: 2, color: inkOf(dark) }] : [];
  return { ...route, lines: [...faintLines(frame, trips), ...(route.lines ?? []), ...top] };
}

export const looseGroup = (frame: Frame, trips: Trip[]): Group => ({
  color: NOISE_COLOR,
  points: [],
  outline: [],
  lines: faintLines(frame, trips),
});

export function spotGroups({ view }: Frame, spots: Tables["ends"][], dark: boolean): Group[] {
  const most = Math.max(1, ...spots.map(({ starts, ends }) => starts + ends));
  return spots.map(({ name, lat, lon, starts, ends }, rank) => {
    const caption = joined(plural(starts, "start"), plural(ends, "end"));
    return {
      color: inkOf(dark),
      points: [],
      outline: [],
      center: inView(view, [[lon, lat]])[0],
      radius: 2 + 11 * Math.sqrt((starts + ends) / most),
      title: name,
      label: rank < LABELLED ? caption : "",
      caption,
    };
  });
}
