const LOCALE = "en";
const whole = new Intl.NumberFormat(LOCALE, { maximumFractionDigits: 0 });
const short = new Intl.NumberFormat(LOCALE, { maximumSignificantDigits: 4 });
const moment = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

export const formatCount = (count: number) => whole.format(count);

export const plural = (count: number, noun: string) =>
  `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;

/** A measured value, to the few digits that can be taken in at a glance. */
export function formatNumber(value: number): string {
  const size = Math.abs(value);
  if (size >= 1e9 || (size > 0 && size < 1e-4)) return value.toExponential(3);
  return size >= 1000 ? whole.format(value) : short.format(value);
}

export function formatShare(share: number): string {
  return share > 0 && share < 0.005 ? "<1%" : `${Math.round(share * 100)}%`;
}

/** A mean or a most common value of a column of this type. */
export function formatValue(value: number | string | null | undefined, type: string): string {
  if (typeof value === "number")
    return formatNumber(Math.abs(value) < 100 ? Number(value.toPrecision(3)) : Math.round(value));
  if (value === null || value === undefined) return "–";
  return type === "time" ? value.slice(0, 16).replace("T", " ").replace(" 00:00", "") : value;
}

export const formatMoment = (iso: string) => moment.format(new Date(iso));

export const formatSeconds = (seconds: number) => `${seconds.toFixed(seconds < 1 ? 2 : 1)} s`;

/** A cell of the user's table. Numbers get no separators, since they may be years or ids. */
export function formatCell(value: unknown): string {
  if (value === null || value === undefined) return "";
  if (typeof value === "number" && !Number.isInteger(value)) return String(Number(value.toPrecision(12)));
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}
