import type { Selection } from "../api/types";
import { formatCell } from "../lib/format";
import { describeTime, parseTime } from "../timeline/span";

export type Condition = NonNullable<Selection["where"]>[string];

export function describeCondition(column: string, wanted: Condition): string {
  if (wanted === null || typeof wanted !== "object" || Array.isArray(wanted)) {
    return `${column}: ${[wanted]
      .flat()
      .map((value) => formatCell(value) || "empty")
      .join(", ")}`;
  }
  const { min = null, max = null } = wanted;
  if (min !== null && max !== null) return `${column}: ${min} to ${max}`;
  return `${column}: ${min !== null ? `${min} or more` : max !== null ? `${max} or less` : "any number"}`;
}

function describeBound(word: string, iso: string | null | undefined) {
  return iso && `${word} ${describeTime(parseTime(iso))}${/(Z|[+-]\d\d:\d\d)$/.test(iso) ? " UTC" : ""}`;
}

/** One phrase for each condition, and so none for all rows. */
export function describeSelection({ per, time, bbox, where = {} }: Selection = {}): string[] {
  return [
    per === "latest" && "each user's last location",
    [describeBound("from", time?.start), describeBound("until", time?.end)].filter(Boolean).join(" "),
    bbox && `within the box ${bbox.join(", ")}`,
    ...Object.entries(where).map(([column, wanted]) => describeCondition(column, wanted)),
  ].filter((phrase): phrase is string => Boolean(phrase));
}
