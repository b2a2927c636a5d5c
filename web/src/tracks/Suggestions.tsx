import { formatCount, plural } from "../lib/format";
import { usePlace } from "../lib/paging";
import { setQuery } from "../lib/router";
import { pointable } from "../result/marks";
import type { Shown } from "../result/shown";
import { Pager } from "../ui/Pager";
import { Select } from "../ui/Select";
import { Swatch } from "../ui/Swatch";
import type { Who } from "./Stays";
import { clusterOf } from "./tables";
import { countMovers, nameOfPerson } from "./words";

const PAGE = 2;
const NIGHTS = "three nights at one main place";
const TAKES = {
  Home: NIGHTS,
  Office: "three weekdays at one main place, where one does not sleep",
  Depot: `${NIGHTS}, or one night shared by three vehicles`,
};

/** The person picker, and Home and Office, or a depot, with the evidence or the lack of it. */
export function Suggestions({ who, frame: { summary }, marks }: Shown & { who: Who }) {
  const { people, one, suggestions, isCrowd } = who;
  const areVehicles =
    suggestions.some(({ suggestion }) => suggestion === "Depot") ||
    summary.notes.some((note) => note.includes("no Depot"));
  const own = one ? suggestions.filter(({ person }) => person === one.person) : suggestions;
  const { start, pager } = usePlace(own.length, PAGE);
  const kinds = areVehicles ? (["Depot"] as const) : (["Home", "Office"] as const);
  const everyone = countMovers(people.length, areVehicles);

  function remark(kind: keyof typeof TAKES) {
    const found = own.filter(({ suggestion }) => suggestion === kind).length;
    if (found === 0) return `No ${kind} is suggested: that takes ${TAKES[kind]}.`;
    return isCrowd && `${kind} is suggested for ${formatCount(found)} of ${everyone}.`;
  }
  const remarks = kinds.map(remark).filter(Boolean);
  const record = `The record covers ${plural((one ?? people[0])?.dates ?? 0, "day")}.`;

  return (
    <section class="suggestions" aria-label="Suggestions">
      {people.length > 1 && (
        <Select
          label={areVehicles ? "Vehicle" : "Person"}
          options={[
            ["all", `All ${everyone}`],
            ...people.map(({ person }, index) => [String(index), nameOfPerson(person)] as const),
          ]}
          value={one ? String(people.indexOf(one)) : "all"}
          onChange={(index) => {
            const chosen = people[Number(index)];
            setQuery({ person: chosen ? (chosen.person ?? "") : null, day: null, cluster: null, box: null });
          }}
        />
      )}
      {own.slice(start, start + PAGE).map(({ person, suggestion, cluster, evidence }) => {
        const place = clusterOf(summary, cluster);
        const title = isCrowd ? `${suggestion} of ${nameOfPerson(person)}` : suggestion;
        return (
          <button
            key={title}
            type="button"
            {...pointable(marks, place?.key)}
            onClick={() => marks.select(place && place.key !== marks.selected ? place.key : null)}
          >
            <span class="row">
              <Swatch cluster={place} />
              <strong class="truncate">{title}</strong>
              <span class="hint truncate">
                {place?.name.startsWith(suggestion) ? "suggested" : `suggested: ${place?.name}`}
              </span>
            </span>
            <span class="muted">{evidence}</span>
          </button>
        );
      })}
      <Pager {...pager} noun="suggestions" />
      {remarks.length > 0 && (
        <div class="muted">
          {[...remarks, ...(isCrowd ? [] : [record])].map((line) => (
            <p key={line}>{line}</p>
          ))}
        </div>
      )}
    </section>
  );
}
