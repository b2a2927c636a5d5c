/**
 * Okabe and Ito's colours first. Each later one is far from those before it, also as seen with
 * red-green colour blindness. None is grey, which stands for noise, and all show on light and dark.
 */
const PALETTE = [
  "#0072b2",
  "#e69f00",
  "#009e73",
  "#d55e00",
  "#cc79a7",
  "#56b4e9",
  "#8878f8",
  "#b02a70",
  "#90b878",
  "#9a5a2e",
  "#22cfd8",
  "#c4c636",
  "#4850c8",
  "#f890c0",
  "#309000",
  "#986088",
  "#2fd6a0",
  "#e85868",
  "#4890d0",
  "#8f46a0",
];

export const GOLDEN_ANGLE = 137.508;
const LIGHTNESS = [0.56, 0.78, 0.64, 0.71];

export const NOISE_COLOR = "#8d929c";

/** The colour of the cluster with this key. Past the palette, successive keys differ in hue and lightness. */
export function clusterColor(key: number): string {
  const hue = ((key * GOLDEN_ANGLE) % 360).toFixed(1);
  return PALETTE[key] ?? `oklch(${LIGHTNESS[key % LIGHTNESS.length]} 0.14 ${hue})`;
}
