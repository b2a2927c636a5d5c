import { catalog } from "../api";
import { useLoad } from "../lib/async";

export type Family = "space" | "method";

/** A space or a method with its parameters, as a job request holds it. */
export type Values = Record<string, unknown>;

/** The property that says which space or method a set of parameters is for. */
export const TAGS = { space: "kind", method: "name" } as const;

export function nameOf(values: object | null | undefined, family: Family): string | undefined {
  return (values as Values | null | undefined)?.[TAGS[family]] as string | undefined;
}

export function useChoices() {
  return useLoad(async () => {
    const [space, method] = await Promise.all([catalog.spaces(), catalog.methods()]);
    return { space, method };
  }, []);
}
