import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { plural } from "../lib/format";
import { setQuery } from "../lib/router";
import type { Marks } from "../result/marks";
import { formatSpan, padded } from "../timeline/span";
import { IconButton } from "../ui/Icon";
import { NameInput } from "../ui/NameInput";
import { pictureUrl } from "./api";
import { clockOf } from "./dates";
import type { Album, Shelf } from "./useAlbums";

const SEARCH_FROM = 16;
const AT_A_TIME = 150;

interface Common {
  datasetId: string;
  marks: Marks;
  onRename(key: number, name: string): void;
}

function Item({ album, datasetId, marks, onRename }: Common & { album: Album }) {
  const { key, name, color, cover } = album;
  const [editing, setEditing] = useState(false);
  const opener = useRef<HTMLButtonElement>(null);
  const isOpen = marks.selected === key;

  useLayoutEffect(() => {
    if (isOpen && innerWidth > 800) opener.current?.scrollIntoView({ block: "nearest" });
  }, [isOpen]);

  return (
    <li
      class={`cluster album${marks.hovered === key ? " hovered" : ""}`}
      onPointerEnter={() => marks.hover(key)}
    >
      <button
        ref={opener}
        type="button"
        aria-pressed={isOpen}
        onClick={() => marks.select(isOpen ? null : key)}
      >
        <img src={pictureUrl(datasetId, cover.photo)} alt="" loading="lazy" style={{ borderColor: color }} />
        <span class="cluster-name">{name}</span>
        <span class="muted truncate">
          {[plural(cover.photos, "photo"), cover.by].filter(Boolean).join(" · ")}
        </span>
      </button>
      <IconButton icon="pencil" label={`Rename ${name}`} onClick={() => setEditing(true)} />
      {editing && (
        <NameInput
          label="Name"
          name={name}
          onDone={(next, byKeyboard) => {
            if (next !== name) onRename(key, next);
            if (byKeyboard) opener.current?.focus();
            setEditing(false);
          }}
        />
      )}
    </li>
  );
}

function showTrip(events: Album[]) {
  const clocks = events.flatMap(({ cover }) => [cover.start ?? "", cover.end ?? ""]).map(clockOf);
  const span = padded([Math.min(...clocks), Math.max(...clocks)], 0.12);
  setQuery({ span: formatSpan(span), box: null, cluster: null, view: null });
}

/** In order of time, and within their trips if there are any. */
export function AlbumList({ shelf, ...common }: Common & { shelf: Shelf }) {
  const [search, setSearch] = useState("");
  const [most, setMost] = useState(AT_A_TIME);
  const { albums, trips = [{ name: "", events: albums }] } = shelf;
  const matches = ({ name }: { name: string }) => name.toLowerCase().includes(search.toLowerCase());
  const found = trips.flatMap((trip) => (matches(trip) ? trip.events : trip.events.filter(matches)));
  const listed = new Set(found.filter(({ key }, at) => at < most || key === common.marks.selected));

  return (
    <section class="cluster-list" onPointerLeave={() => common.marks.hover(null)}>
      {(albums.length >= SEARCH_FROM || search) && (
        <input
          type="search"
          aria-label="Find by name"
          placeholder="Find a place or a date"
          value={search}
          onInput={({ currentTarget }) => setSearch(currentTarget.value)}
        />
      )}
      {trips.map(({ name, events }) => {
        const own = events.filter((album) => listed.has(album));
        if (own.length === 0) return null;
        return (
          <div key={events[0]?.key} class={name ? "trip" : undefined}>
            {name && events.length > 1 && (
              <div class="row spread">
                <h3>
                  <button type="button" title="Show this trip" onClick={() => showTrip(events)}>
                    {name}
                  </button>
                </h3>
                <span class="hint">{plural(events.length, "event")}</span>
              </div>
            )}
            <ul aria-label={name || "Groups"}>
              {own.map((album) => (
                <Item key={album.key} album={album} {...common} />
              ))}
            </ul>
          </div>
        );
      })}
      {found.length === 0 && <p class="muted">Nothing has that in its name.</p>}
      {found.length > listed.size && (
        <button type="button" class="button" onClick={() => setMost(most + AT_A_TIME)}>
          Show later ones
        </button>
      )}
    </section>
  );
}
