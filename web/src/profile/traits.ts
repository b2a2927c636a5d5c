import { answers } from "../api";
import type { ProfileColumn, Trait } from "../api/types";
import { useLoad } from "../lib/async";
import { formatShare, formatValue } from "../lib/format";
import type { Shown } from "../result/shown";

/** Standard deviations from the average at which a colour or a bar is at its fullest. */
const FULL_SCORE = 1.75;

export const strengthOf = ({ score }: Trait) => Math.min(1, Math.abs(score) / FULL_SCORE);
export const colorOf = ({ score }: Pick<Trait, "score">) => (score < 0 ? "var(--below)" : "var(--above)");

export function useProfile({ job, frame: { summary } }: Shown) {
  return useLoad(() => answers.profile(job.id, summary.m), [summary.m]);
}

/** A cluster's value, and that of all the rows to hold it against. */
export function contrast({ value, share, usual_share: usual }: Trait, { type, average }: ProfileColumn) {
  const own = formatValue(value, type);
  if (share === null) return { own, usual: formatValue(average, type) };
  return { own: `${formatShare(share)} ${own}`, usual: formatShare(usual ?? 0) };
}
