import { formatCount, plural } from "../lib/format";
import type { Spell } from "./tables";

const dateFormat = (options: Intl.DateTimeFormatOptions) => {
  const format = new Intl.DateTimeFormat("en-GB", { ...options, timeZone: "UTC" });
  // The server's times are local to the place already, so the browser's own zone must not move them.
  return (iso: string) => format.format(new Date(iso.slice(0, 10))).replace(",", "");
};

export const formatDay = dateFormat({ weekday: "short", day: "numeric", month: "short" });
export const formatDate = dateFormat({ day: "numeric", month: "short", year: "numeric" });

export function formatDuration(minutes: number | null): string {
  if (minutes === null) return "";
  if (minutes < 1) return `${Math.round(minutes * 60)} s`;
  const whole = Math.round(minutes);
  if (whole < 60) return `${whole} min`;
  if (whole >= 600 || whole % 60 === 0) return `${formatCount(minutes / 60)} h`;
  return `${Math.floor(whole / 60)} h ${whole % 60} min`;
}

export function formatLength(metres: number | null): string {
  if (!metres) return "";
  if (metres < 995) return `${Math.round(metres / 10) * 10} m`;
  return metres < 9950 ? `${(metres / 1000).toFixed(1)} km` : `${formatCount(metres / 1000)} km`;
}

/** As in "18:05–07:40 (+1)". */
export function formatClock({ start, end }: Spell): string {
  if (!start || !end) return "";
  const days = (Date.parse(end.slice(0, 10)) - Date.parse(start.slice(0, 10))) / 86_400_000;
  return `${start.slice(11, 16)}–${end.slice(11, 16)}${days > 0 ? ` (+${days})` : ""}`;
}

export const joined = (...phrases: (string | false | null | undefined)[]) =>
  phrases.filter(Boolean).join(" · ");

export const nameOfPerson = (person: string | null) => person || "Unnamed";

export const countMovers = (count: number, areVehicles: boolean) =>
  areVehicles || count === 1
    ? plural(count, areVehicles ? "vehicle" : "person")
    : `${formatCount(count)} people`;
