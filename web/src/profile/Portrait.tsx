import type { ComponentChildren } from "preact";
import { answers } from "../api";
import type { Cluster, Profile } from "../api/types";
import { useLoad } from "../lib/async";
import { formatNumber, formatShare, plural } from "../lib/format";
import type { Shown } from "../result/shown";
import { Alert } from "../ui/Status";
import { Swatch } from "../ui/Swatch";
import { colorOf, contrast, strengthOf, useProfile } from "./traits";
import "./profile.css";

const MOST_TRAITS = 12;
const STABLE_FROM = 0.85;
const DOUBTFUL_BELOW = 0.6;
/** Spreads within this factor of the middle one count as alike. */
const ALIKE = 1.2;

function describeStability(overlap: number): [string, string] {
  if (overlap >= STABLE_FROM) return ["Stable.", "Other samples of the rows give it too."];
  if (overlap >= DOUBTFUL_BELOW) return ["Fairly stable.", "Its edges shift between samples."];
  return ["Unstable.", "It may be an accident of this sample."];
}

function describeSpread({ clusters, distance_unit: unit }: Profile, spread: number): string {
  if (unit) {
    const far = unit === "m" && spread >= 1000;
    const distance = formatNumber(Number((far ? spread / 1000 : spread).toPrecision(2)));
    return `Its rows lie about ${distance} ${far ? "km" : unit} from its centre.`;
  }
  const spreads = clusters.map((each) => each.spread ?? 0).sort((a, b) => a - b);
  const middle = ((spreads[spreads.length >> 1] ?? 0) + (spreads[(spreads.length - 1) >> 1] ?? 0)) / 2;
  if (spread * ALIKE < middle) return "Its rows are more alike than those of most clusters.";
  if (spread > middle * ALIKE) return "Its rows vary more than those of most clusters.";
  return "Its rows vary about as much as those of other clusters.";
}

function Traits({ profile, id }: { profile: Profile; id: number }) {
  const traits = profile.columns
    .flatMap((column, at) => {
      const trait = profile.clusters[id]?.traits[at];
      return trait ? { column, trait, ...contrast(trait, column) } : [];
    })
    .sort((a, b) => Math.abs(b.trait.score) - Math.abs(a.trait.score))
    .slice(0, MOST_TRAITS);
  if (traits.length === 0) return null;
  return (
    <table class="traits" aria-label="Against the average">
      <thead class="hint">
        <tr>
          <td colSpan={2} />
          <th scope="col">Here</th>
          <th scope="col">Average</th>
        </tr>
      </thead>
      <tbody>
        {traits.map(({ column: { name }, trait, own, usual }) => (
          <tr key={name}>
            <th scope="row" title={name}>
              {name}
            </th>
            <td class="trait-bar">
              <span
                class={trait.score < 0 ? "below" : "above"}
                style={{ width: `${50 * strengthOf(trait)}%`, background: colorOf(trait) }}
              />
            </td>
            <td title={own}>{own}</td>
            <td class="muted">{usual}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** One cluster in plain words, and against the average. `children` go beside its name. */
export function Portrait({
  cluster,
  children,
  ...shown
}: Shown & { cluster: Cluster; children: ComponentChildren }) {
  const { m, clustered, layout } = shown.frame.summary;
  const profile = useProfile(shown);
  const stability = useLoad(() => answers.stability(shown.job.id, m), [m]);
  const overlap = stability.data?.m === m ? stability.data.stability[cluster.id] : undefined;
  const [word, meaning] =
    overlap === undefined ? ["", "Testing how stable it is…"] : describeStability(overlap);
  const current = profile.data?.m === m ? profile.data : undefined;
  const spread = current?.clusters[cluster.id]?.spread ?? null;
  const place =
    layout.kind === "map" && Object.values(cluster.center ?? {}).map((value) => Number(value).toFixed(5));

  return (
    <section class="portrait" aria-label="Open cluster">
      <header class="row">
        <Swatch cluster={cluster} />
        <h2 class="truncate" title={cluster.name}>
          {cluster.name}
        </h2>
        {children}
      </header>
      <div>
        <p>
          <strong>{plural(cluster.size, "row")}</strong>, {formatShare(cluster.size / clustered)} of all
          {place && `, around ${place.join(", ")}`}.{" "}
          {current && spread !== null && describeSpread(current, spread)}
        </p>
        {!stability.error && (
          <p>
            <strong>{word}</strong> {meaning}
          </p>
        )}
        <Alert message={profile.error ?? stability.error} />
        {current && <Traits profile={current} id={cluster.id} />}
        {overlap !== undefined && spread !== null && (
          <details>
            <summary>Statistics</summary>
            <p class="hint">
              Mean overlap (Jaccard) in {stability.data?.rounds} resamples: {overlap.toFixed(2)}. Root mean
              square distance from the centre: {formatNumber(spread)}{" "}
              {current?.distance_unit ?? "in scaled units"}.
            </p>
          </details>
        )}
      </div>
    </section>
  );
}
