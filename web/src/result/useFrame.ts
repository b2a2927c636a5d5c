import { useEffect, useMemo } from "preact/hooks";
import { results, type ViewQuery } from "../api";
import type { Summary, View } from "../api/types";
import { cached, useLoad } from "../lib/async";
import { type Box, contains, formatBox, queryBox } from "../picture/geometry";

/** All that is on show at one M. It changes as a whole, so the list and the picture always agree. */
export interface Frame {
  summary: Summary;
  view: View;
  x: string;
  y: string;
}

const CACHED_FRAMES = 40;
const PREFETCH_DELAY_MS = 150;

/** The detail within a box, with the overview's points around it, so that panning never shows a blank. */
function withDetail(overview: View, detail: View, box: Box): View {
  const outside = overview.x.map((x, point) => !contains(box, x, overview.y[point] as number));
  const join = (field: "x" | "y" | "cluster" | "row") =>
    overview[field].filter((_, point) => outside[point]).concat(detail[field]);
  return { ...overview, x: join("x"), y: join("y"), cluster: join("cluster"), row: join("row") };
}

export function useFrame(jobId: string, query: ViewQuery, box: Box | null) {
  const { summaries, views } = useMemo(
    () => ({
      summaries: cached((m?: number) => results.summary(jobId, m), CACHED_FRAMES),
      views: cached((wanted: ViewQuery) => results.view(jobId, wanted), CACHED_FRAMES),
    }),
    [jobId],
  );

  async function load(m: number | undefined): Promise<Frame> {
    const [summary, overview] = await Promise.all([summaries(m), views({ ...query, m })]);
    const { layout } = summary;
    let view = overview;
    if (box && overview.x.length < overview.total) {
      const bbox = formatBox(layout.kind === "map" ? queryBox(box) : box);
      view = withDetail(overview, await views({ ...query, m, bbox }), box);
    }
    return { summary, view, x: query.x ?? layout.x, y: query.y ?? layout.y };
  }

  const { data, error, loading, reload } = useLoad(() => load(query.m), [query, box]);

  useEffect(() => {
    if (!data || loading || error) return;
    const { curve, m } = data.summary;
    const at = curve.findIndex((point) => point.m === m);
    const neighbours = [curve[at + 1], curve[at - 1]].filter((point) => point !== undefined);
    // A failure here is of no interest until that M is asked for, and then it is tried again.
    const prefetch = () => Promise.allSettled(neighbours.map((point) => load(point.m)));
    const timer = setTimeout(prefetch, PREFETCH_DELAY_MS);
    return () => clearTimeout(timer);
  }, [data, loading, error]);

  /** After an edit. Names are in the summaries alone. */
  function refresh() {
    summaries.clear();
    reload();
  }

  return { frame: data, error, loading, refresh };
}
