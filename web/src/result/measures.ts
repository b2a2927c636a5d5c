import type { CurvePoint } from "../api/types";

export interface Measure {
  key: Exclude<keyof CurvePoint & string, "m">;
  title: string;
  hint: string;
  /** For a measure that falls by orders of magnitude, where a bend would otherwise be lost. */
  logarithmic?: boolean;
}

export const MEASURES: Measure[] = [
  { key: "sse", title: "Squared error", hint: "Always falls. Look for a bend.", logarithmic: true },
  { key: "elbow", title: "Bend", hint: "Higher is better. Near 1 there is no bend." },
  { key: "valley", title: "Separation", hint: "From 2.5 up, clusters are separated." },
  { key: "wb_index", title: "WB index", hint: "Lower is better.", logarithmic: true },
  { key: "calinski_harabasz", title: "Calinski–Harabasz", hint: "Higher is better." },
];

export function scoreOf(point: CurvePoint | undefined, { key }: Measure): number | undefined {
  const value = point?.[key];
  return typeof value === "number" ? value : undefined;
}
