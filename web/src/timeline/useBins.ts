import { live, type Source } from "../api/live";
import type { Cluster } from "../api/types";
import { useLoad } from "../lib/async";
import { type Part, partsOf } from "../picture/palette";
import { DAY, HOUR, MINUTE, padded, SECOND, type Span } from "./span";

/** The rows whose times are counted. */
export interface Timed {
  source: Source;
  /** Without one, there is nothing to count. */
  column?: string;
  /** By id, with a job. */
  clusters: Cluster[];
  /** Changes when the rows do. */
  revision: number | null;
  /** Added to every time, to tell instants on a local clock. */
  shift?: number;
}

export interface Bin {
  span: Span;
  rows: number;
  parts: Part[];
}

const BAR_PX = 9;
const STEPS = [
  ...[1, 2, 5, 10, 15, 30].flatMap((count) => [count * SECOND, count * MINUTE]),
  ...[1, 2, 3, 6, 12].map((count) => count * HOUR),
  ...[1, 2, 4, 7, 14, 28, 56, 91, 182, 365].map((count) => count * DAY),
].sort((a, b) => a - b);
/** Bins are fetched in blocks, so that a small pan asks for nothing. */
const BLOCK = 32;

/** A round length of time that makes a bar. Bars start at its multiples, so they hold still while panning. */
export function stepFor([start, end]: Span, width: number): number {
  const least = ((end - start) * BAR_PX) / width;
  return STEPS.find((step) => step >= least) ?? Math.ceil(least / (365 * DAY)) * 365 * DAY;
}

/** The time from the first row to the last, or null if no row has one. */
export function useWhole({ source, column, revision, shift = 0 }: Timed) {
  // With no filter, so that the axis holds still as filters change.
  const all = { ...source, selection: {} };
  return useLoad(async () => {
    if (column === undefined) return undefined;
    const { start, step, counts, is_utc: isUtc } = await live.timeline(all, { column, bins: 1 });
    return { isUtc, whole: counts.length > 0 ? padded([start + shift, start + step + shift]) : null };
  }, [all.datasetId, all.job?.job_id, column, revision, shift]);
}

/** The bins that have rows, in and around a span. */
export function useBins({ source, column, clusters, revision, shift = 0 }: Timed, span: Span, step: number) {
  const block = BLOCK * step;
  const [from, to] = [Math.floor(span[0] / block) * block, Math.ceil(span[1] / block) * block];
  const query = { column, start: from - shift, end: to - shift, bins: Math.round((to - from) / step) };
  return useLoad(async () => {
    const reply = await live.timeline(source, query);
    const bins = reply.counts.map(
      (rows, at): Bin => ({
        span: [from + at * step, from + (at + 1) * step],
        rows,
        parts: partsOf(reply.clusters?.[at], clusters),
      }),
    );
    return bins.filter(({ rows }) => rows > 0);
  }, [source, query, revision, clusters.map(({ name }) => name)]);
}
