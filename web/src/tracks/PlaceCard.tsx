import type { Cluster } from "../api/types";
import { useLoad } from "../lib/async";
import type { Box } from "../picture/geometry";
import { Alert } from "../ui/Status";
import { Card } from "./Card";
import { chooseDay } from "./Days";
import { Spells } from "./Spells";
import type { Who } from "./Stays";
import { describePlace } from "./stayScene";
import { type Tables, table } from "./tables";
import { formatDuration, joined } from "./words";

const WEEKDAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
const HOURS = Array.from({ length: 24 }, (_, hour) => hour);
const clock = (hour: number) => `${String(hour).padStart(2, "0")}:00`;

function Pattern({ cells, color }: { cells: Tables["pattern"][]; color: string }) {
  const busiest = cells.toSorted((a, b) => b.hours - a.hours)[0];
  const spent = new Map(cells.map(({ weekday, hour, hours }) => [(weekday - 1) * 24 + hour, hours]));
  const peak = busiest ? `. Most on ${WEEKDAYS[busiest.weekday - 1]} at ${clock(busiest.hour)}` : "";
  return (
    <div class="pattern" role="img" aria-label={`Time spent by weekday and hour${peak}`}>
      {WEEKDAYS.flatMap((weekday, row) => [
        <span key={weekday}>{weekday}</span>,
        ...HOURS.map((hour) => {
          const hours = spent.get(row * 24 + hour) ?? 0;
          const percent = hours && 15 + (85 * hours) / (busiest?.hours ?? 1);
          return (
            <i
              key={`${weekday} ${hour}`}
              title={`${weekday} ${clock(hour)}: ${hours ? formatDuration(hours * 60) : "never"}`}
              style={{ background: `color-mix(in srgb, ${color} ${percent}%, var(--sunken))` }}
            />
          );
        }),
      ])}
      <span />
      {[0, 6, 12, 18].map((hour) => (
        <span key={hour} class="pattern-hour">
          {clock(hour)}
        </span>
      ))}
    </div>
  );
}

interface Props {
  jobId: string;
  who: Who;
  place: Cluster;
  date: string | null;
  around: Box | null;
}

export function PlaceCard({ jobId, who, place, date, around }: Props) {
  const where = { cluster: place.id };
  const { data, error, loading } = useLoad(
    () => Promise.all([table(jobId, "places", where), table(jobId, "pattern", where)]),
    [where],
  );
  const [facts, pattern] = (!loading && data) || [];
  const { typical_min: typical = null, people = 1, town } = facts?.items[0] ?? {};
  const isShared = people > 1;
  return (
    <Card noun="place" cluster={place} around={around}>
      <div class="stack">
        <p>
          {joined(
            describePlace(place).join(" in "),
            typical !== null && !(isShared && who.one) && `typically ${formatDuration(typical)}`,
          )}
        </p>
        <Pattern cells={pattern?.items ?? []} color={place.color} />
        <p class="hint">
          {joined(town !== place.name && town, "Local time", isShared && `all ${people} who come here`)}
        </p>
        <Alert message={error} />
      </div>
      <Spells
        jobId={jobId}
        name="visits"
        title="Visits"
        where={{ ...where, ...who.where }}
        named={who.isCrowd && isShared}
        isChosen={({ start }) => start.slice(0, 10) === date}
        onChoose={({ person, start }) => chooseDay(who, person, start.slice(0, 10))}
      />
    </Card>
  );
}
