import type { Selection } from "../api/types";
import { setQuery } from "../lib/router";
import type { Condition } from "../settings/selection";
import { formatSpan, formatTime, parseSpan, type Span } from "../timeline/span";

export type Where = Record<string, Condition>;

/** What the user has asked of the rows. It is all in the URL. */
export interface Filter {
  where: Where;
  period: Span | null;
  latest: boolean;
}

function parseWhere(text: string | null): Where {
  try {
    const where = JSON.parse(text ?? "{}");
    return where?.constructor === Object ? where : {};
  } catch {
    return {};
  }
}

export const filterOf = (query: URLSearchParams): Filter => ({
  where: parseWhere(query.get("where")),
  period: parseSpan(query.get("period")),
  latest: query.get("per") === "latest",
});

export const setPeriod = (period: Span | null) => setQuery({ period: period && formatSpan(period) });

export const clearFilter = () => setQuery({ where: null, period: null, per: null });

/** Without a condition, the column is no longer filtered by. */
export function setCondition(where: Where, column: string, condition?: Condition) {
  const text = JSON.stringify({ ...where, [column]: condition });
  setQuery({ where: text === "{}" ? null : text });
}

/** The timeline shows instants in UTC. Bounds with no offset would be compared by each row's own clock. */
export function selectionOf({ where, period, latest }: Filter, isUtc: boolean): Partial<Selection> {
  const [start, end] = period?.map((time) => formatTime(time) + (isUtc ? "Z" : "")) ?? [];
  return { where, ...(start && end && { time: { start, end } }), ...(latest && { per: "latest" }) };
}
