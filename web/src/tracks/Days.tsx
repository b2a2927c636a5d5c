import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { useLoad } from "../lib/async";
import { formatCount } from "../lib/format";
import { setQuery } from "../lib/router";
import type { Shown } from "../result/shown";
import { Select } from "../ui/Select";
import { Awaiting } from "../ui/Status";
import type { Who } from "./Stays";
import { describePart } from "./stayScene";
import { clusterOf, type Day, type Part, table, wholeTable } from "./tables";
import { formatDate, formatDay, formatLength, joined, nameOfPerson } from "./words";
import "./days.css";

const PAGE_DAYS = 35;
const TICKS = [0, 3, 6, 9, 12, 15, 18, 21, 24];
const STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };
const across = (hours: number) => `${(100 * hours) / 24}%`;

/** Shows a day on the map. A day is one person's, so that person is chosen with it. */
export function chooseDay(who: Who, person: string | null, day: string | null) {
  setQuery({ day, box: null, ...(who.isCrowd && { person: person ?? "" }) });
}

/** The page that holds `date`, or else the one that was turned to. */
async function loadDays(jobId: string, who: Who, date: string | null, turnedTo: number) {
  const { items: all, total } = await table(jobId, "dates", who.where);
  const at = all.findIndex((day) => day.date === date);
  const start = at >= 0 ? at - (at % PAGE_DAYS) : turnedTo < all.length ? turnedTo : 0;
  const days = all.slice(start, start + PAGE_DAYS);
  const distinct = (field: keyof Day) => [...new Set(days.map((day) => day[field]))];
  const where = { ...(who.isCrowd ? { person: distinct("person") } : who.where), date: distinct("date") };
  return { all, total, start, days, parts: days.length > 0 ? await wholeTable(jobId, "days", where) : [] };
}

interface Props extends Shown {
  who: Who;
  date: string | null;
  onPoint(part: Part | null): void;
}

/** A row for each day, from midnight to midnight in local time. */
export function Days({ job, frame: { summary }, marks, who, date, onPoint }: Props) {
  const [turnedTo, turnTo] = useState(0);
  const [pointed, setPointed] = useState<Part | null>(null);
  const loaded = useLoad(() => loadDays(job.id, who, date, turnedTo), [who.where, date, turnedTo]);
  const list = useRef<HTMLUListElement>(null);
  const { all = [], total = 0, start = 0, days = [], parts = [] } = loaded.data ?? {};

  useLayoutEffect(() => turnTo(start), [start]);
  // The list alone scrolls: on a phone the page would otherwise jump away from the map.
  useLayoutEffect(() => {
    const element = list.current;
    const sought = [...(element?.querySelectorAll<HTMLElement>(date ? ".chosen" : "li:has(.marked)") ?? [])];
    if (!element || !sought[0] || (!date && marks.selected === null)) return;
    const isInSight = ({ offsetTop, offsetHeight }: HTMLElement) =>
      offsetTop >= element.scrollTop && offsetTop + offsetHeight <= element.scrollTop + element.clientHeight;
    if (!sought.some(isInSight)) element.scrollTop = sought[0].offsetTop - element.clientHeight / 2;
    if (date && element.contains(document.activeElement)) sought[0].querySelector("button")?.focus();
  }, [date, days, marks.selected]);

  if (!loaded.data || loaded.error) return <Awaiting what="The days" {...loaded} />;

  function point(part: Part | null) {
    setPointed(part);
    onPoint(part?.kind === "trip" && part.date === date ? part : null);
    marks.hover(clusterOf(summary, part?.cluster ?? null)?.key ?? null);
  }

  function step(event: KeyboardEvent, index: number) {
    const next = event.key in STEPS ? all[start + index + (STEPS[event.key] ?? 0)] : undefined;
    if (!next) return;
    event.preventDefault();
    chooseDay(who, next.person, next.date);
  }

  const isMarked = (key?: number) => key !== undefined && (key === marks.hovered || key === marks.selected);
  const fades = marks.selected !== null || (marks.hovered !== null && !pointed);
  const bar = (part: Part) => {
    const place = clusterOf(summary, part.cluster);
    return (
      <span
        key={`${part.kind} ${part.start}`}
        class={[`day-${part.kind}`, part.inferred && "inferred", isMarked(place?.key) && "marked"]
          .filter(Boolean)
          .join(" ")}
        data-key={place?.key}
        style={{
          left: across(part.from_hour),
          width: across(part.to_hour - part.from_hour),
          backgroundColor: place?.color,
        }}
        onPointerEnter={() => point(part)}
        onPointerLeave={() => point(null)}
      />
    );
  };

  function row({ person, date: own, length_m: length }: Day, index: number) {
    const ofDay = parts.filter((part) => part.date === own && part.person === person);
    const isChosen = own === date;
    const title = joined(who.isCrowd && nameOfPerson(person), formatDay(own));
    function choose({ target }: MouseEvent) {
      // The first click shows the day, and the next opens one of its places.
      const key = isChosen && (target as HTMLElement).dataset.key;
      if (key) marks.select(Number(key));
      else chooseDay(who, person, isChosen ? null : own);
    }
    const stays = ofDay.filter(({ kind }) => kind === "stay").map((part) => describePart(summary, part));
    return (
      <li key={`${person} ${own}`} class={isChosen ? "chosen" : undefined}>
        <button
          type="button"
          class="day"
          aria-pressed={isChosen}
          aria-label={`${title}: ${stays.map((words) => words.join(" ")).join("; ")}`}
          tabIndex={isChosen || (index === 0 && !days.some((day) => day.date === date)) ? 0 : -1}
          onClick={choose}
          onKeyDown={(event) => step(event, index)}
        >
          <span class="truncate">{title}</span>
          <span class="day-bars">{ofDay.map(bar)}</span>
          <span class="day-length">{formatLength(length)}</span>
        </button>
      </li>
    );
  }

  const pages = all.flatMap((first, index) => {
    if (index % PAGE_DAYS > 0) return [];
    const last = all[Math.min(all.length, index + PAGE_DAYS) - 1] as Day;
    const dates = [...new Set([first.date, last.date])].map(formatDate).join(" – ");
    const people = [first.person, last.person].map(nameOfPerson);
    const title = first.person === last.person ? joined(who.isCrowd && people[0], dates) : people.join(" – ");
    return [[String(index), title] as const];
  });
  const [what, figures] = pointed ? describePart(summary, pointed) : [];

  return (
    <section class={who.isCrowd ? "days of-many" : "days"} aria-label="Days">
      <header class="row track-head">
        <h3>Day by day</h3>
        {pages.length > 1 ? (
          <Select
            label="Days shown"
            options={pages}
            value={String(start)}
            onChange={(index) => {
              setQuery({ day: null });
              turnTo(Number(index));
            }}
          />
        ) : (
          <span class="hint">{!who.isCrowd && pages[0]?.[1]}</span>
        )}
        {pointed ? (
          <p class="truncate day-pointed" role="status">
            <strong>{what}</strong> <span class="muted">{figures}</span>
          </p>
        ) : (
          <p class="row hint day-legend">
            <span class="day-stay" /> Stay <span class="day-stay inferred" /> Inferred{" "}
            <span class="day-trip" /> Trip
          </p>
        )}
      </header>
      <div class="day day-axis" aria-hidden="true">
        <span />
        <span class="day-bars">
          {TICKS.map((hour) => (
            <span key={hour} style={{ left: across(hour) }}>
              {hour}
            </span>
          ))}
        </span>
      </div>
      <ul ref={list} class={fades ? "fading" : undefined}>
        {days.map(row)}
      </ul>
      {total > all.length && (
        <p class="hint">These are the first {formatCount(all.length)} days. Choose a person for more.</p>
      )}
    </section>
  );
}
