const GOLDEN_ANGLE = 137.508;
const BACKDROPS = {
  map: "M0 0h240v50c-18-8-22 16-40 20s-22-8-40 0-14 14-30 18H0z",
  plot: "M0 22h240M0 44h240M0 66h240M40 0v88M80 0v88M120 0v88M160 0v88M200 0v88",
};

/** Dots in a loose sunflower spiral, as one path whose round line caps are the dots. */
function blob(x: number, y: number, count: number): string {
  return Array.from({ length: count }, (_, index) => {
    const angle = (index * GOLDEN_ANGLE * Math.PI) / 180 + Math.sin(index * x);
    const radius = 1.9 * index ** 0.66;
    return `M${x + 1.15 * radius * Math.cos(angle)} ${y + 0.85 * radius * Math.sin(angle)}h0`;
  }).join("");
}

/** Decoration that hints at a map or a plot. It is not the sample's data. */
export function SampleArt({ kind, variant }: { kind: keyof typeof BACKDROPS; variant: number }) {
  const count = 3 + ((variant + 1) % 3);
  const blobs = Array.from({ length: count }, (_, key) => ({
    key,
    path: blob(
      ((key + 0.8) * 240) / (count + 0.6),
      44 + 12 * Math.sin(2.3 * key + 2 * variant),
      18 + 7 * (key % 3),
    ),
  }));
  return (
    <svg
      class={`sample-art ${kind}-art`}
      viewBox="0 0 240 88"
      preserveAspectRatio="xMidYMid slice"
      aria-hidden="true"
    >
      <path class="backdrop" d={BACKDROPS[kind]} />
      {blobs.map(({ key, path }) => (
        <path key={key} class="dots" d={path} stroke={`oklch(0.66 0.14 ${260 + key * GOLDEN_ANGLE})`} />
      ))}
    </svg>
  );
}
