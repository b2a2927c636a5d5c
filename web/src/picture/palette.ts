import type { Cluster } from "../api/types";
import type { Marks } from "../result/marks";
import { NOISE_COLOR } from "../ui/Swatch";

/** For the canvases, which cannot read the style sheet's tokens. */
export const inksOf = (dark: boolean) =>
  dark
    ? { ink: "#eceef3", paper: "#16181d", accent: "#93a0ff" }
    : { ink: "#1a1d26", paper: "#ffffff", accent: "#4353d9" };

/** The rows of a bar or a bubble that are in one cluster, or in none. */
export interface Part {
  cluster?: Cluster;
  rows: number;
}

/** From the server's counts by cluster id. In the order of the keys, so that a colour keeps its place. */
export function partsOf(counts: Record<string, number> | null | undefined, clusters: Cluster[]): Part[] {
  return Object.entries(counts ?? {})
    .map(([id, rows]) => ({ cluster: clusters[Number(id)], rows }))
    .sort((a, b) => (a.cluster?.key ?? -1) - (b.cluster?.key ?? -1));
}

export const colorOf = ({ cluster }: Part) => cluster?.color ?? NOISE_COLOR;

const FADED = 0.3;

/** The keys of the clusters that stand out. The pointer's own sweep over a picture should not make it blink. */
export function markedKeys(marks: Marks | undefined, isPointing: boolean): number[] {
  if (!marks || (isPointing && marks.selected === null)) return [];
  return [marks.hovered, marks.selected].filter((key) => key !== null);
}

export const opacityOf = (parts: Part[], marked: number[]) =>
  marked.length === 0 || parts.some(({ cluster }) => cluster && marked.includes(cluster.key)) ? 1 : FADED;
