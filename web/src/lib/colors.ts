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
  "#00e8a0",
  "#a82068",
  "#8878f8",
  "#905028",
  "#90b878",
  "#00e0f0",
  "#c8d040",
  "#986088",
  "#4850c8",
  "#4890d0",
  "#f890c0",
  "#309000",
  "#e85868",
  "#884090",
];

export const GOLDEN_ANGLE = 137.508;
const LIGHTNESS = [0.56, 0.78, 0.64, 0.71];

export const NOISE_COLOR = "#8d929c";

/** The colour of the cluster with this key. Past the palette, successive keys differ in hue and lightness. */
export function clusterColor(key: number): string {
  const hue = ((key * GOLDEN_ANGLE) % 360).toFixed(1);
  return PALETTE[key] ?? `oklch(${LIGHTNESS[key % LIGHTNESS.length]} 0.14 ${hue})`;
}
