/**
 * A start and an end, in milliseconds from 1970. Times are told as if in UTC and never in the
 * browser's zone, so a clock's reading that was counted as UTC is shown as the clock said it.
 */
export type Span = [number, number];

export const SECOND = 1000;
export const MINUTE = 60 * SECOND;
export const HOUR = 60 * MINUTE;
export const DAY = 24 * HOUR;

/** ISO 8601. With no offset it is a clock's reading. */
export const parseTime = (text: string) => Date.parse(/T[\d:.]+$/.test(text) ? `${text}Z` : text);

/** ISO 8601 with no offset. */
export const formatTime = (time: number) => new Date(time).toISOString().replace(/(\.000)?Z$/, "");

export function parseSpan(text: string | null): Span | null {
  const span = (text ?? "").split(",").map(parseTime) as Span;
  return span.length === 2 && span[0] < span[1] ? span : null;
}

/** For the URL. */
export const formatSpan = (span: Span) => span.map(formatTime).join();

/** With some room at each end, even around a single moment. */
export function padded([start, end]: Span, share = 0.02): Span {
  const room = Math.max((end - start) * share, 30 * SECOND);
  return [start - room, end + room];
}

export const timeFormat = (options: Intl.DateTimeFormatOptions) =>
  new Intl.DateTimeFormat("en-GB", { ...options, timeZone: "UTC" });

const DATE = { day: "numeric", month: "short", year: "numeric" } as const;
const toDay = timeFormat(DATE);
const toMinute = timeFormat({ ...DATE, hour: "2-digit", minute: "2-digit" });
const toSecond = timeFormat({ ...DATE, hour: "2-digit", minute: "2-digit", second: "2-digit" });

function formatFor(...times: number[]) {
  const areWhole = (unit: number) => times.every((time) => time % unit === 0);
  return areWhole(DAY) ? toDay : areWhole(MINUTE) ? toMinute : toSecond;
}

export const describeTime = (time: number) => formatFor(time).format(time);

/** Whole days are named by the last that is included, as people do. */
export function describeSpan([start, end]: Span): string {
  const format = formatFor(start, end);
  return format.formatRange(start, format === toDay ? end - 1 : end);
}
