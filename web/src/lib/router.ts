import { createStore, useStore } from "./store";

const route = createStore(new URL(location.href));

/** Changes to one parameter that follow each other this fast, as a slider's do, are one step for Back. */
const GESTURE_MS = 600;
/** Safari throws when a page rewrites its URL too often. */
const REPLACE_DELAY_MS = 120;

let pendingReplace: number | undefined;
let gesture = { names: "", at: 0 };

addEventListener("popstate", () => {
  clearTimeout(pendingReplace);
  gesture = { names: "", at: 0 };
  route.set(new URL(location.href));
});

function go(url: URL, replace: boolean) {
  clearTimeout(pendingReplace);
  if (replace && url.pathname === location.pathname) {
    pendingReplace = setTimeout(() => history.replaceState(null, "", url), REPLACE_DELAY_MS);
  } else if (replace) {
    history.replaceState(null, "", url);
  } else {
    history.replaceState(null, "", route.get());
    history.pushState(null, "", url);
  }
  route.set(url);
}

export function navigate(href: string, { replace = false } = {}) {
  go(new URL(href, location.href), replace);
  scrollTo(0, 0);
}

/** Changes parameters of the view. Null removes one. */
export function setQuery(changes: Record<string, string | number | null>, { replace = false } = {}) {
  const url = new URL(route.get());
  for (const [name, value] of Object.entries(changes)) {
    if (value === null) url.searchParams.delete(name);
    else url.searchParams.set(name, String(value));
  }
  url.search = url.search.replaceAll("%2C", ",");
  if (url.href === route.get().href) return;
  const previous = gesture;
  gesture = { names: Object.keys(changes).join(), at: Date.now() };
  go(url, replace || (gesture.names === previous.names && gesture.at - previous.at < GESTURE_MS));
}

export const useRoute = () => useStore(route);
export const useQuery = () => useRoute().searchParams;

export function integerParameter(query: URLSearchParams, name: string): number | undefined {
  const text = query.get(name) ?? "";
  return /^\d{1,9}$/.test(text) ? Number(text) : undefined;
}
