import type { Box } from "../picture/geometry";
import type { Photo } from "./api";

export interface Spot {
  x: number;
  y: number;
}

/** Each spot joins an earlier one that it would overlap, so the first of a pile is the one to show. */
export function gathered<T extends Spot>(spots: T[], width: number, height: number): [T, ...T[]][] {
  // No two piles can be in one cell, since they would overlap.
  const cells = new Map<string, [T, ...T[]]>();
  for (const spot of spots) {
    const [column, row] = [Math.floor(spot.x / width), Math.floor(spot.y / height)];
    const near = [0, -1, 1]
      .flatMap((across) => [0, -1, 1].map((down) => cells.get(`${column + across} ${row + down}`)))
      .find((pile) => pile && Math.abs(pile[0].x - spot.x) < width && Math.abs(pile[0].y - spot.y) < height);
    if (near) near.push(spot);
    else cells.set(`${column} ${row}`, [spot]);
  }
  return [...cells.values()];
}

export interface Timed {
  clock: number;
  photo: Photo;
}

/** Neighbours in time, from one cluster. */
export function runsOf(timed: Timed[]): Timed[][] {
  const runs: Timed[][] = [];
  for (const each of timed) {
    const last = runs.at(-1);
    if (last && last[0]?.photo.cluster === each.photo.cluster) last.push(each);
    else runs.push([each]);
  }
  return runs;
}

export const startOf = (timed: Timed[]) => timed[0]?.clock ?? 0;
export const endOf = (timed: Timed[]) => timed.at(-1)?.clock ?? 0;

/** Piles that start at least `reach` apart. A run is broken up only once it has room for several. */
export function piled(runs: Timed[][], reach: number): Timed[][] {
  const piles: Timed[][] = [];
  for (const run of runs) {
    const isWhole = endOf(run) - startOf(run) < 2 * reach;
    for (const [at, each] of run.entries()) {
      const last = piles.at(-1);
      if (last && ((isWhole && at > 0) || each.clock - startOf(last) < reach)) last.push(each);
      else piles.push([each]);
    }
  }
  return piles;
}

type Place = { lat: number | null; lon: number | null };
export const isPlaced = <T extends Place>(each: T): each is T & { lat: number; lon: number } =>
  each.lat !== null && each.lon !== null;

/** The smallest box around some places, which may cross the antimeridian, with a share of room on each side. */
export function boxOf(places: Place[], room = 0.2): Box | undefined {
  const placed = places.filter(isPlaced);
  if (placed.length === 0) return undefined;
  const extent = (values: number[]): [number, number] => [
    values.reduce((a, b) => Math.min(a, b)),
    values.reduce((a, b) => Math.max(a, b)),
  ];
  const plain = extent(placed.map(({ lon }) => lon));
  const turned = extent(placed.map(({ lon }) => (lon < 0 ? lon + 360 : lon)));
  const [west, east] = turned[1] - turned[0] < plain[1] - plain[0] - 1 ? turned : plain;
  const [south, north] = extent(placed.map(({ lat }) => lat));
  const [across, up] = [(east - west) * room + 1e-4, (north - south) * room + 1e-4];
  return [west - across, south - up, east + across, north + up];
}
