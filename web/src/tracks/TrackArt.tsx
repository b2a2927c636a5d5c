import "./tracks.css";

const color = (index: number) => `oklch(0.66 0.14 ${260 + index * 137.508})`;
const STREETS = "M0 18h320M0 44h320M0 70h320M30 0v88M70 0v88M110 0v88M150 0v88M190 0v88M230 0v88M270 0v88";

/** By the sample's name. Discs are x, y and radius. */
export const TRACK_ARTS: Record<string, { ways: string[]; discs: [number, number, number][] }> = {
  commuter: {
    ways: ["M90 58h60V30h70", "M220 30v32h-36l-34-4", "M90 58V24h32"],
    discs: [
      [90, 58, 15],
      [220, 30, 11],
      [184, 62, 6],
      [122, 24, 5],
    ],
  },
  fleet: {
    ways: ["M150 44h40V18h80", "M150 44h-40v26H46", "M150 44v26h80V52h40", "M150 44V18H70v18H40"],
    discs: [[150, 44, 7]],
  },
};

/** Decoration that hints at places or at routes. It is not the sample's data. */
export function TrackArt({ name }: { name: string }) {
  const { ways = [], discs = [] } = TRACK_ARTS[name] ?? {};
  const ofRoutes = discs.length === 1;
  return (
    <svg
      class={ofRoutes ? "sample-art track-art of-routes" : "sample-art track-art"}
      viewBox="0 0 320 88"
      preserveAspectRatio="xMidYMid slice"
      aria-hidden="true"
    >
      <path class="streets" d={STREETS} />
      {ways.map((way, index) => (
        <path key={way} class="way" d={way} stroke={ofRoutes ? color(index) : "currentColor"} />
      ))}
      {discs.map(([x, y, radius], index) => (
        <circle key={x} cx={x} cy={y} r={radius} fill={ofRoutes ? "currentColor" : color(index)} />
      ))}
    </svg>
  );
}
