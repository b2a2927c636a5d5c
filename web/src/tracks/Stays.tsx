import { useMemo, useState } from "preact/hooks";
import { useLoad } from "../lib/async";
import { setQuery, useQuery } from "../lib/router";
import { useDark } from "../lib/theme";
import { Button } from "../ui/Button";
import { Days } from "./Days";
import { PlaceCard } from "./PlaceCard";
import { Suggestions } from "./Suggestions";
import { describePlace, placeGroups, placesOf, tripGroups } from "./stayScene";
import { TrackFrame, type TrackProps } from "./TrackFrame";
import { boxOf, TrackMap } from "./TrackMap";
import { type Part, wholeTable } from "./tables";
import { formatDay } from "./words";

const isDate = (text: string) => /^\d{4}-\d\d-\d\d$/.test(text) && !Number.isNaN(Date.parse(text));

/** All that depends on who is chosen. It changes as a whole, so the list, the map and the days agree. */
async function loadWho(jobId: string, asked: string | null) {
  const people = await wholeTable(jobId, "people");
  const one = people.length > 1 ? people.find(({ person }) => (person ?? "") === asked) : undefined;
  const where = one ? { person: one.person } : {};
  const [suggestions, visits] = await Promise.all([
    wholeTable(jobId, "suggestions"),
    one && wholeTable(jobId, "visits", where),
  ]);
  return { people, one, where, suggestions, visits, isCrowd: people.length > 1 && !one };
}

export type Who = Awaited<ReturnType<typeof loadWho>>;

export function Stays(props: TrackProps) {
  const { job, frame, marks } = props;
  const query = useQuery();
  const dark = useDark();
  const loaded = useLoad(() => loadWho(job.id, query.get("person")), [query.get("person")]);
  const who = loaded.data;
  const asked = query.get("day") ?? "";
  const date = who && !who.isCrowd && !loaded.loading && isDate(asked) ? asked : null;
  const day = useLoad(
    async () => (date ? wholeTable(job.id, "days", { ...who?.where, date }) : []),
    [who?.where, date],
  );
  const [pointed, setPointed] = useState<Part | null>(null);

  const places = useMemo(() => placesOf(frame.summary, who?.visits), [frame.summary, who]);
  const { groups, fit } = useMemo(() => {
    const parts = day.data ?? [];
    const isOfDay = (id?: number) => parts.length === 0 || parts.some(({ cluster }) => cluster === id);
    const discs = placeGroups(frame, places, marks.selected);
    const own = parts.find(({ start, kind }) => kind === pointed?.kind && start === pointed.start) ?? null;
    const ofDay = [
      ...tripGroups(frame, parts, own, dark),
      ...discs
        .filter(({ cluster }) => isOfDay(cluster?.id))
        .map((disc) => ({ ...disc, unfading: parts.length > 0 })),
    ];
    // The places that the day did not reach stay as specks, to point at and to choose.
    const rest = discs
      .filter(({ cluster }) => !isOfDay(cluster?.id))
      .map((disc) => (disc.cluster?.key === marks.selected ? disc : { ...disc, radius: 2.5, label: "" }));
    return { groups: [...ofDay, ...rest], fit: boxOf(ofDay) };
  }, [frame, places, day.data, pointed, marks.selected, dark]);

  const selected = places.find(({ key }) => key === marks.selected);
  return (
    <TrackFrame
      {...props}
      error={props.error ?? loaded.error ?? day.error}
      clusters={places}
      listing={{ title: "Places by time spent", describe: describePlace }}
      findings={who && <Suggestions {...props} who={who} />}
    >
      <TrackMap {...props} loading={loaded.loading || day.loading} groups={groups} fit={fit}>
        {date && (
          <Button icon="close" onClick={() => setQuery({ day: null, box: null })}>
            {formatDay(date)}
          </Button>
        )}
      </TrackMap>
      <div class="track-drawer">
        {who && <Days {...props} who={who} date={date} onPoint={setPointed} />}
        {who && selected && (
          <PlaceCard
            jobId={job.id}
            who={who}
            place={selected}
            date={date}
            around={boxOf(groups.filter(({ cluster }) => cluster === selected))}
          />
        )}
      </div>
    </TrackFrame>
  );
}
