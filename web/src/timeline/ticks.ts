import { scaleUtc } from "d3-scale";
import { DAY, MINUTE, timeFormat } from "./span";

const year = timeFormat({ year: "numeric" });
const month = timeFormat({ month: "short" });
const day = timeFormat({ day: "numeric", month: "short" });
const date = timeFormat({ day: "numeric", month: "short", year: "numeric" });
const minute = timeFormat({ hour: "2-digit", minute: "2-digit" });
const second = timeFormat({ hour: "2-digit", minute: "2-digit", second: "2-digit" });

export interface TimeTick {
  value: number;
  text: string;
  /** The year or the date that `text` leaves out: on the first tick, and wherever it changes. */
  context?: string;
}

/** About `count` round times, from years down to seconds. */
export function timeTicks(span: number[], count: number): TimeTick[] {
  const times = scaleUtc().domain(span).ticks(count);
  const [own, wider] = times.some((time) => +time % MINUTE)
    ? [second, date]
    : times.some((time) => +time % DAY)
      ? [minute, date]
      : times.some((time) => time.getUTCDate() > 1)
        ? [day, year]
        : times.some((time) => time.getUTCMonth() > 0)
          ? [month, year]
          : [year];
  const contexts = times.map((time) => wider?.format(time));
  return times.map((time, at) => ({
    value: +time,
    text: own.format(time),
    context: contexts[at] === contexts[at - 1] ? undefined : contexts[at],
  }));
}
