import type { ScaleLinear } from "d3-scale";
import type { Size } from "../lib/size";
import { timeTicks } from "../timeline/ticks";
import type { Scales } from "./scales";

function ticksOf(scale: ScaleLinear<number, number>, count: number) {
  const values = scale.ticks(count);
  const largest = Math.max(...values.map(Math.abs));
  // Years and other short numbers read better without a separator.
  const format = scale.tickFormat(count, largest >= 1e5 ? "s" : largest < 1e-3 ? "~e" : "f");
  return values.map((value) => ({ value, at: scale(value), text: value === 0 ? "0" : format(value) }));
}

function datesOf(scale: ScaleLinear<number, number>, count: number) {
  return timeTicks(scale.domain(), count).map(({ value, text, context }) => ({
    value,
    at: scale(value),
    text: [text, context].join(" ").trim(),
  }));
}

interface Props {
  scales: Scales;
  size: Size;
  xLabel: string;
  yLabel: string;
  /** Whether x is in milliseconds from 1970. */
  isTime?: boolean;
}

/** The grid. Its ticks and titles hang outside it, in the plot's margin. */
export function Axes({ scales, size: { width, height }, xLabel, yLabel, isTime }: Props) {
  return (
    <svg class="axes" width={width} height={height} aria-hidden="true">
      {(isTime ? datesOf : ticksOf)(scales.x, Math.max(2, width / 110)).map(({ value, at, text }) => (
        <g key={value} transform={`translate(${at} 0)`}>
          <line y2={height} />
          <text y={height + 16}>{text}</text>
        </g>
      ))}
      {ticksOf(scales.y, Math.max(2, height / 90)).map(({ value, at, text }) => (
        <g key={value} transform={`translate(0 ${at})`}>
          <line x2={width} />
          <text class="y-tick" x={-6} y={4}>
            {text}
          </text>
        </g>
      ))}
      <text class="axis-title" x={width / 2} y={height + 35}>
        {xLabel}
      </text>
      <text class="axis-title" transform={`translate(-48 ${height / 2}) rotate(-90)`}>
        {yLabel}
      </text>
    </svg>
  );
}
