import { results } from "../api";
import type { Cluster, Paging, Summary } from "../api/types";
import { cached } from "../lib/async";
import type { Position } from "../picture/lines";

/** The rows of the tables of `stays` and `routes`, as far as the page uses them. See docs/tracks.md. */
export interface Spell {
  person: string | null;
  start: string | null;
  end: string | null;
  duration_min: number | null;
  inferred: boolean;
}

export interface Visit extends Spell {
  cluster: number;
  start: string;
  duration_min: number;
}

export interface Trip extends Spell {
  trip: number;
  length_m: number;
  line: Position[];
}

export interface Day {
  person: string | null;
  date: string;
  length_m: number;
}

/** A stay or a trip, as far as it falls on one date. */
export interface Part extends Spell {
  date: string;
  kind: "stay" | "trip";
  from_hour: number;
  to_hour: number;
  cluster: number | null;
  from_cluster: number | null;
  to_cluster: number | null;
  length_m: number | null;
  line: Position[] | null;
}

export interface Tables {
  places: { typical_min: number; people: number; town: string; first: string; last: string };
  visits: Visit;
  pattern: { weekday: number; hour: number; hours: number };
  suggestions: { person: string | null; suggestion: string; cluster: number; evidence: string };
  people: { person: string | null; dates: number };
  dates: Day;
  days: Part;
  routes: {
    cluster: number;
    line: Position[];
    people: number;
    quick_min: number | null;
    slow_min: number | null;
  };
  trips: Trip;
  ends: { name: string; lat: number; lon: number; starts: number; ends: number };
}

export type Where = Record<string, unknown>;

/** The most that the server gives at once. */
const MOST_ROWS = 10_000;
const CACHED_PAGES = 40;
/** No edit outdates these, since the page takes names from the summary. */
const load = cached(results.table, CACHED_PAGES);

export function table<Name extends keyof Tables>(
  jobId: string,
  name: Name,
  where: Where = {},
  { offset = 0, limit = MOST_ROWS }: Partial<Paging> = {},
) {
  const page: Promise<unknown> = load(jobId, name, { where: JSON.stringify(where), offset, limit });
  return page as Promise<{ total: number; items: Tables[Name][] }>;
}

export async function wholeTable<Name extends keyof Tables>(jobId: string, name: Name, where: Where = {}) {
  let { total, items } = await table(jobId, name, where);
  for (let offset = MOST_ROWS; offset < total; offset += MOST_ROWS)
    items = items.concat((await table(jobId, name, where, { offset })).items);
  return items;
}

/** One of the figures that a place's or a route's centre holds. */
export function figure({ center }: Cluster, name: string): number | null {
  const value = center?.[name];
  return typeof value === "number" ? value : null;
}

export const clusterOf = ({ clusters }: Summary, id: number | null) =>
  id === null ? undefined : clusters[id];
