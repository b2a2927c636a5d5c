import { useState } from "preact/hooks";
import { live } from "../api/live";
import type { Dataset } from "../api/types";
import { useLoad } from "../lib/async";
import { withRole } from "../lib/roles";
import { setQuery, useQuery } from "../lib/router";
import type { Spot } from "./LiveMap";

/** The search box for one user or point, and what it found. That follows live changes, but the map stays put. */
export function useFind(dataset: Dataset) {
  const query = useQuery();
  const id = query.get("find");
  // A link that has its own view is left at it.
  const [visit, setVisit] = useState(query.has("area") ? 0 : 1);
  const { data, error } = useLoad(
    async () => (id === null ? undefined : { id, visit, found: await live.find(dataset.id, id) }),
    [id, visit, dataset.revision],
  );
  const found = data?.id === id && !error ? data.found : undefined;
  const { lon = null, lat = null } = found ?? {};
  const spot: Spot | undefined =
    data && lon !== null && lat !== null ? { lon, lat, visit: data.visit } : undefined;

  function submit(event: Event & { currentTarget: HTMLFormElement }) {
    event.preventDefault();
    setVisit(visit + 1);
    setQuery({ find: event.currentTarget.querySelector("input")?.value.trim() || null });
  }

  const hasUsers = withRole(dataset, "entity") !== undefined;
  const hasIds = dataset.columns.some(({ name, role }) => role === "id" || name.toLowerCase() === "id");
  const label = hasUsers ? "Find a user" : "Find by id";
  const box = (hasUsers || hasIds) && (
    <form class="find" onSubmit={submit}>
      <input
        type="search"
        aria-label={label}
        placeholder={label}
        defaultValue={id ?? ""}
        onInput={({ currentTarget }) => currentTarget.value === "" && setQuery({ find: null })}
      />
    </form>
  );
  return { box, found, spot, error };
}
