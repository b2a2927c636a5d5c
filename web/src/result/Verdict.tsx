import type { ComponentChildren } from "preact";
import type { Summary } from "../api/types";
import { plural } from "../lib/format";
import { setQuery } from "../lib/router";

const ADVICE = {
  clear: "The gaps between them leave little doubt.",
  plausible: "The evidence is mixed, so another count may serve as well.",
  none: "The data form one mass, or shapes that are not compact. The parts are one way to divide them.",
};

interface Props {
  summary: Summary;
  onChoose(m: number): void;
  children: ComponentChildren;
}

export function Verdict({ summary, onChoose, children }: Props) {
  const { m, recommended_m: recommended, verdict, headline, left_out: leftOut } = summary;
  return (
    <section class="verdict">
      <div inert={m !== recommended}>
        <h2>{headline}</h2>
        <p class="muted">{verdict ? ADVICE[verdict] : "As many as you asked for."}</p>
      </div>
      <div inert={m === recommended}>
        <h2>{plural(m, "cluster")}</h2>
        <p class="muted">
          Your choice.{" "}
          <button type="button" class="link" onClick={() => onChoose(recommended)}>
            Back to the recommended {recommended}
          </button>
        </p>
      </div>
      {summary.noise > 0 && (
        <p class="muted">
          {plural(summary.noise, "outlier")} set aside.{" "}
          <button type="button" class="link" onClick={() => setQuery({ view: "outliers" })}>
            See which
          </button>
        </p>
      )}
      {children}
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
