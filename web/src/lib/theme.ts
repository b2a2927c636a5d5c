import { createPreference, createStore, useStore } from "./store";

const system = matchMedia("(prefers-color-scheme: dark)");
const chosen = createPreference<"light" | "dark">("theme");
const dark = createStore(false);

function apply() {
  const theme = chosen.get() ?? (system.matches ? "dark" : "light");
  document.documentElement.dataset.theme = theme;
  dark.set(theme === "dark");
}

system.addEventListener("change", apply);
chosen.subscribe(apply);
apply();

export const useDark = () => useStore(dark);

/** Switching back to the system's theme follows the system again. */
export function toggleTheme() {
  if (dark.get() !== system.matches) chosen.set(null);
  else chosen.set(dark.get() ? "light" : "dark");
}
