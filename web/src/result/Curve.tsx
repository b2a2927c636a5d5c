import { scaleLinear, scaleLog } from "d3-scale";
import { useRef } from "preact/hooks";
import type { Summary } from "../api/types";
import { useSize } from "../lib/size";
import { type Measure, scoreOf } from "./measures";

const HEIGHT = 104;
const FLOOR = HEIGHT - 18;
/** Half of the slider's thumb, so that the marker stands right above it. */
const MARGIN = 8;

interface Props {
  summary: Summary;
  measure: Measure;
  /** The chosen place in the curve. */
  at: number;
  onChoose(index: number): void;
}

export function Curve({ summary, measure, at, onChoose }: Props) {
  const { curve, alternatives, recommended_m: recommended } = summary;
  const ref = useRef<HTMLDivElement>(null);
  const { width } = useSize(ref);

  const scored = curve.flatMap((point, index) => {
    const score = scoreOf(point, measure);
    return score === undefined ? [] : [{ index, m: point.m, score }];
  });
  const scores = scored.map(({ score }) => score);
  const least = Math.min(...scores);
  const x = scaleLinear([0, curve.length - 1], [MARGIN, width - MARGIN]).clamp(true);
  const y = (measure.logarithmic && least > 0 ? scaleLog() : scaleLinear())
    .domain([least, Math.max(...scores)])
    .range([FLOOR - 8, 8]);
  const points = scored.map(({ index, m, score }) => ({ index, m, cx: x(index), cy: y(score) as number }));
  const line = points.map(({ cx, cy }) => `${cx},${cy}`).join(" ");
  const best = curve.findIndex(({ m }) => m === recommended);
  const ends = [0, curve.length - 1].filter((index) => Math.abs(x(index) - x(best)) > 28);

  function follow(event: PointerEvent) {
    const left = ref.current?.getBoundingClientRect().left ?? 0;
    if (event.buttons === 1) onChoose(Math.round(x.invert(event.clientX - left)));
  }

  return (
    <div ref={ref} class="curve" onPointerDown={follow} onPointerMove={follow}>
      <svg
        width="100%"
        height={HEIGHT}
        role="img"
        aria-label={`${measure.title} for each number of clusters`}
      >
        {width > 0 && (
          <>
            <polygon
              class="area"
              points={`${points[0]?.cx},${FLOOR} ${line} ${points.at(-1)?.cx},${FLOOR}`}
            />
            <line class="marker" x1={x(at)} x2={x(at)} y1={0} y2={FLOOR} />
            <polyline points={line} />
            {points
              .filter(({ index, m }) => index === at || m === recommended || alternatives.includes(m))
              .map(({ index, cx, cy }) => (
                <circle
                  key={index}
                  class={index === at ? "chosen" : ""}
                  cx={cx}
                  cy={cy}
                  r={index === at ? 5 : 3}
                />
              ))}
            {[...ends, best].map((index) => (
              <text key={index} class={index === best ? "best" : ""} x={x(index)} y={HEIGHT - 4}>
                {curve[index]?.m}
              </text>
            ))}
          </>
        )}
      </svg>
    </div>
  );
}
