import type { Summary } from "../api/types";
import { setQuery, useQuery } from "../lib/router";
import { IconButton } from "../ui/Icon";
import { Select } from "../ui/Select";
import { Curve } from "./Curve";
import { MEASURES, scoreOf } from "./measures";

interface Props {
  summary: Summary;
  /** The M that was asked for last, which may be ahead of the summary. */
  m: number;
  onChoose(m: number): void;
}

export function CountChooser({ summary, m, onChoose }: Props) {
  const { curve, alternatives, recommended_m: recommended } = summary;
  const asked = useQuery().get("measure");
  const measures = MEASURES.filter((each) => curve.some((point) => scoreOf(point, each) !== undefined));
  const measure = measures.find(({ key }) => key === asked) ?? measures[0];
  // The slider runs over places in the curve, since a method may skip values of M.
  const at = curve.findIndex((point) => point.m === m);
  const chooseAt = (index: number) => onChoose(curve[index]?.m ?? m);

  const chip = (count: number) => (
    <button key={count} type="button" class="chip" aria-pressed={count === m} onClick={() => onChoose(count)}>
      {count}
    </button>
  );

  return (
    <section class="count-chooser">
      <div class="row spread">
        <h3>Number of clusters</h3>
        <div class="row stepper">
          <IconButton
            icon="minus"
            label="One cluster fewer"
            disabled={at <= 0}
            onClick={() => chooseAt(at - 1)}
          />
          <strong>{m}</strong>
          <IconButton
            icon="plus"
            label="One cluster more"
            disabled={at === curve.length - 1}
            onClick={() => chooseAt(at + 1)}
          />
        </div>
      </div>
      {measure && <Curve summary={summary} measure={measure} at={at} onChoose={chooseAt} />}
      <input
        type="range"
        aria-label="Clusters shown"
        aria-valuetext={String(m)}
        min={0}
        max={curve.length - 1}
        value={at}
        onInput={(event) => chooseAt(event.currentTarget.valueAsNumber)}
      />
      {measure && (
        <div class="row spread measure">
          <Select
            label="Measure"
            options={measures.map(({ key, title }) => [key, title])}
            value={measure.key}
            onChange={(key) => setQuery({ measure: key })}
          />
          <span class="hint">{measure.hint}</span>
        </div>
      )}
      {alternatives.length > 0 && (
        <div class="row hint">
          Best {chip(recommended)} Also good {alternatives.map(chip)}
        </div>
      )}
    </section>
  );
}
