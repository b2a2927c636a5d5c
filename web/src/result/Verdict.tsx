import type { Summary } from "../api/types";
import { plural } from "../lib/format";
import { setQuery } from "../lib/router";

const ADVICE = {
  clear: "The gaps between them are wide enough to trust the count.",
  plausible: "They touch or overlap, so another count may serve as well.",
  none: "The data form one mass, or shapes that are not compact. The parts are still a fair way to divide it.",
};

export function Verdict({ summary, onChoose }: { summary: Summary; onChoose(m: number): void }) {
  const { m, recommended_m: recommended, verdict, headline, left_out: leftOut } = summary;
  return (
    <section class="verdict">
      <h2 aria-live="polite">{m === recommended ? headline : plural(m, "cluster")}</h2>
      {m === recommended ? (
        <p class="muted">{verdict ? ADVICE[verdict] : "As many as you asked for."}</p>
      ) : (
        <p class="muted">
          Parvi's answer: {headline}.{" "}
          <button type="button" class="link" onClick={() => onChoose(recommended)}>
            Back to {recommended}
          </button>
        </p>
      )}
      {leftOut > 0 && (
        <p class="muted">
          {plural(leftOut, "row")} left out.{" "}
          <button type="button" class="link" onClick={() => setQuery({ panel: "details" })}>
            See why
          </button>
        </p>
      )}
    </section>
  );
}
