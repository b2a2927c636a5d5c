import type { Agreement, Dataset } from "../api/types";
import type { Pin } from "../picture/ClusterLayer";

/** The least adjusted Rand index for each wording. */
const WORDINGS: [number, string][] = [
  [0.9995, "Full"],
  [0.8, "Close"],
  [0.5, "Fair"],
  [0.15, "Weak"],
];

export function describeAgreement({ adjusted_rand: index }: Agreement): string {
  return `${WORDINGS.find(([least]) => index >= least)?.[1] ?? "Little or no"} agreement`;
}

export const labelColumn = ({ columns }: Dataset) => columns.find(({ role }) => role === "label")?.name;

/** Theirs that no cluster of ours is nearest to, and ours that none of theirs is. */
export function mismatches({ ours, theirs }: Agreement) {
  const unmatched = (side: Agreement["ours"]) =>
    side.filter(({ receives, position }) => position && receives === 0);
  return { missing: unmatched(theirs), surplus: unmatched(ours) };
}

export function pinsOf(agreement: Agreement): Pin[] {
  const { missing, surplus } = mismatches(agreement);
  const pins = (side: Agreement["ours"], kind: string, text?: string) =>
    side.flatMap(({ position }) => (position ? { position, class: kind, text } : []));
  const matched = agreement.theirs.filter(({ receives }) => receives > 0);
  return [...pins(matched, "theirs"), ...pins(missing, "missing", "−"), ...pins(surplus, "surplus", "+")];
}
