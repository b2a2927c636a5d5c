const PRINTS = [
  { place: "translate(66 48) rotate(-9)", sky: "#f6b073", land: "#5c4668" },
  { place: "translate(174 48) rotate(8)", sky: "#c9dcea", land: "#3c6e8f" },
  { place: "translate(120 43) rotate(-1)", sky: "#8cc2ee", land: "#3f7d4c" },
];

/** Decoration for a sample of photos. */
export function PhotosArt() {
  return (
    <svg
      class="sample-art map-art"
      viewBox="0 0 240 88"
      preserveAspectRatio="xMidYMid slice"
      aria-hidden="true"
    >
      {PRINTS.map(({ place, sky, land }) => (
        <g key={place} transform={place}>
          <rect x={-35} y={-27} width={70} height={54} rx={4} fill="#fff" />
          <path d="M-32-24h64v48h-64z" fill={sky} />
          <circle cx={17} cy={-11} r={6} fill="#fff6d6" />
          <path d="M-32 24V10l19-19L4 9l10-8 18 14v9z" fill={land} />
        </g>
      ))}
    </svg>
  );
}
