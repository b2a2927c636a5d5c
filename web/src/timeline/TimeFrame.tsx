import { type ScaleLinear, scaleLinear } from "d3-scale";
import { select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity } from "d3-zoom";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { type Size, useSize } from "../lib/size";
import { IconButton } from "../ui/Icon";
import { SECOND, type Span } from "./span";
import { timeTicks } from "./ticks";
import "../plot/plot.css";
import "./timeline.css";

/** From milliseconds to pixels. */
export type TimeScale = ScaleLinear<number, number>;

export interface Zoomable {
  /** All that there is. */
  whole: Span;
  /** The part in sight, or null for the whole. */
  span: Span | null;
  /** Called throughout a gesture. */
  onSpan(span: Span | null): void;
}

const SHORTEST = 10 * SECOND;
const TICK_PX = 100;
/** Shares of the span to pan by, and steps of zoom. The same keys as on the map. */
const KEYS: Record<string, [number, number]> = {
  ArrowLeft: [-0.15, 0],
  ArrowRight: [0.15, 0],
  "+": [0, 1],
  "=": [0, 1],
  "-": [0, -1],
};

/** Pans by a share of the span, and zooms by steps that each double the scale, within the whole. */
function nudge({ whole, span, onSpan }: Zoomable, share: number, steps: number) {
  const [start, end] = span ?? whole;
  const length = Math.max(SHORTEST, (end - start) / 2 ** steps);
  if (length >= whole[1] - whole[0]) return onSpan(null);
  const wanted = (start + end - length) / 2 + share * length;
  const from = Math.max(whole[0], Math.min(whole[1] - length, wanted));
  onSpan([from, from + length]);
}

export function TimeZoomButtons(props: Zoomable) {
  const isWhole = props.span === null;
  return (
    <div class="row time-zoom" data-unprinted>
      <IconButton icon="plus" label="Show a shorter time" onClick={() => nudge(props, 0, 1)} />
      <IconButton
        icon="minus"
        label="Show a longer time"
        disabled={isWhole}
        onClick={() => nudge(props, 0, -1)}
      />
      <IconButton
        icon="fit"
        label="Show all the time"
        disabled={isWhole}
        onClick={() => props.onSpan(null)}
      />
    </div>
  );
}

function TimeAxis({ scale, size: { width, height } }: { scale: TimeScale; size: Size }) {
  return (
    <svg class="axes time-axis" width={width} height={height} aria-hidden="true">
      {timeTicks(scale.domain(), Math.max(3, width / TICK_PX)).map(({ value, text, context }) => (
        <g key={value} transform={`translate(${scale(value)} ${height})`}>
          <line y1={-height} y2={4} />
          <text y={16}>{text}</text>
          {context && (
            <text class="context" y={29}>
              {context}
            </text>
          )}
        </g>
      ))}
    </svg>
  );
}

interface Props extends Zoomable {
  label: string;
  /** Comes first, and keeps a key from the frame by preventing its default. */
  onKeyDown?(event: KeyboardEvent): void;
  /** What stands above the axis. An element marked `data-drags` keeps one-finger drags for itself. */
  children(scale: TimeScale, size: Size): ComponentChildren;
}

/** An axis of time that zooms from years to seconds, by the wheel, a pinch, a drag or the keys. */
export function TimeFrame(props: Props) {
  const { whole, span, onSpan, label, children } = props;
  const frame = useRef<HTMLDivElement>(null);
  const area = useRef<HTMLDivElement>(null);
  const size = useSize(area);
  const [start, end] = span ?? whole;
  const scale = useMemo(() => scaleLinear([start, end], [0, size.width]), [start, end, size.width]);
  const all = scaleLinear(whole, [0, size.width]);

  const behaviour = useMemo(() => zoom<HTMLDivElement, unknown>().clickDistance(4), []);
  const target = () => select(frame.current as HTMLDivElement);
  const isReporting = useRef(true);
  behaviour
    .scaleExtent([1, Math.max(1, (whole[1] - whole[0]) / SHORTEST)])
    .translateExtent([
      [0, -Infinity],
      [size.width, Infinity],
    ])
    .filter((event: MouseEvent & Partial<TouchEvent>) => {
      if (event.type === "wheel" || (event.touches?.length ?? 0) > 1) return true;
      return !event.button && !(event.target as Element).closest("[data-drags]");
    })
    .on("zoom", ({ transform }: D3ZoomEvent<Element, unknown>) => {
      if (isReporting.current) onSpan(transform.k > 1 ? (transform.rescaleX(all).domain() as Span) : null);
    });

  useLayoutEffect(() => void target().call(behaviour).on("dblclick.zoom", null), []);
  useLayoutEffect(() => {
    const closer = zoomIdentity.scale((whole[1] - whole[0]) / (end - start));
    // In the middle of a gesture, d3 cannot tell this from the user's own move.
    isReporting.current = false;
    behaviour.transform(target(), closer.translate(-all(start), 0));
    isReporting.current = true;
  }, [scale, ...whole]);

  function onKeyDown(event: KeyboardEvent) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    props.onKeyDown?.(event);
    const move = KEYS[event.key];
    if (!move || event.defaultPrevented) return;
    event.preventDefault();
    nudge(props, ...move);
  }

  return (
    <div
      ref={frame}
      class="time-frame"
      role="application"
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys pan it
      tabIndex={0}
      onKeyDown={onKeyDown}
    >
      <div ref={area} class="time-area">
        {size.width > 0 && <TimeAxis scale={scale} size={size} />}
        {size.width > 0 && children(scale, size)}
      </div>
    </div>
  );
}
