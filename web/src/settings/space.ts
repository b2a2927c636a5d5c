import type { Column } from "../api/types";
import type { Values } from "./choices";

/** Whether a parameter may name only columns that the space's `columns` has chosen. */
export const refinesColumns = (parameter: string) => parameter === "log" || parameter === "column_weights";

export function chosenColumns(space: Values | null | undefined, columns: Column[]): Column[] {
  const names = space?.columns as string[] | null | undefined;
  return columns.filter(({ name, role }) => (names ? names.includes(name) : role === "feature"));
}

/** The space without what it says of columns that are not chosen, which the server would refuse. */
export function tidied(space: Values, columns: Column[]): Values {
  const chosen = new Set(chosenColumns(space, columns).map(({ name }) => name));
  const tidy = (value: object) =>
    Array.isArray(value)
      ? value.filter((name) => chosen.has(name))
      : Object.fromEntries(Object.entries(value).filter(([name]) => chosen.has(name)));
  return Object.fromEntries(
    Object.entries(space).map(([name, value]) => [name, value && refinesColumns(name) ? tidy(value) : value]),
  );
}
