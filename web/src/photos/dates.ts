import { DAY, timeFormat } from "../timeline/span";

const day = timeFormat({ dateStyle: "medium" });
const year = timeFormat({ year: "numeric" });
const month = timeFormat({ month: "short", year: "numeric" });
const minute = timeFormat({ dateStyle: "medium", timeStyle: "short" });

/** What the clock said where the photo was taken, as milliseconds from 1970. */
export const clockOf = (time: string) => Date.parse(`${time.slice(0, 19).replace(" ", "T")}Z`);

export const formatClock = (clock: number) => minute.format(clock);
export const formatTaken = (time: string | null) => (time ? formatClock(clockOf(time)) : "No time");

export function formatDays(start: string | null, end: string | null): string {
  if (!start || !end) return "No date";
  const [from, to] = [Math.min(clockOf(start), clockOf(end)), Math.max(clockOf(start), clockOf(end))];
  return (to - from > 365 * DAY ? year : to - from > 45 * DAY ? month : day).formatRange(from, to);
}
