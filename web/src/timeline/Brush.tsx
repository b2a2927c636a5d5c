import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import type { Span } from "./span";
import type { TimeScale } from "./TimeFrame";

export interface Brushable {
  period: Span | null;
  onPeriod(period: Span | null): void;
}

const CLICK_SLACK_PX = 4;

/** The period after a key, or undefined if the key is not the brush's. `step` is the length of a bar. */
export function periodAfter({ key, shiftKey }: KeyboardEvent, period: Span | null, span: Span, step: number) {
  if (key === "Enter" && !period) {
    const third = (share: number) => Math.round((span[0] + (share * (span[1] - span[0])) / 3) / step) * step;
    return [third(1), third(2)] as Span;
  }
  if (!period) return undefined;
  if (key === "Escape") return null;
  const by = key === "ArrowLeft" ? -step : key === "ArrowRight" ? step : 0;
  if (by === 0) return undefined;
  const [start, end] = [period[0] + (shiftKey ? 0 : by), period[1] + by];
  return start < end ? ([start, end] as Span) : period;
}

interface Props extends Brushable {
  scale: TimeScale;
  /** The period's ends keep to multiples of this. */
  step: number;
  children: ComponentChildren;
}

/** Drag to choose a period, drag it or its ends to change it, and click to choose one bar or to let go. */
export function Brush({ period, onPeriod, scale, step, children }: Props) {
  const ref = useRef<HTMLDivElement>(null);
  const drag = useRef<{ x: number; moved: boolean; to(time: number): Span }>(null);
  const [, width = 0] = scale.range();
  const timeAt = ({ clientX }: PointerEvent) =>
    scale.invert(Math.max(0, Math.min(width, clientX - (ref.current?.getBoundingClientRect().left ?? 0))));
  const round = (time: number) => Math.round(time / step) * step;
  const between = (fixed: number, time: number): Span => {
    const free = round(time) === fixed ? fixed + (time < fixed ? -step : step) : round(time);
    return [Math.min(fixed, free), Math.max(fixed, free)];
  };

  function press(event: PointerEvent) {
    // A second finger makes it a pinch.
    drag.current = null;
    if (event.button !== 0 || !event.isPrimary) return;
    const from = timeAt(event);
    const grip = (event.target as HTMLElement).dataset.end;
    const held = period && from >= period[0] && from < period[1] ? period : null;
    const to = (time: number): Span => {
      if (period && grip) return between(grip === "start" ? period[1] : period[0], time);
      return held ? [held[0] + round(time - from), held[1] + round(time - from)] : between(round(from), time);
    };
    drag.current = { x: event.clientX, moved: false, to };
    ref.current?.setPointerCapture(event.pointerId);
  }

  function move(event: PointerEvent) {
    if (!drag.current || event.buttons === 0) return;
    drag.current.moved ||= Math.abs(event.clientX - drag.current.x) > CLICK_SLACK_PX;
    if (drag.current.moved) onPeriod(drag.current.to(timeAt(event)));
  }

  function release(event: PointerEvent) {
    const start = Math.floor(timeAt(event) / step) * step;
    if (drag.current?.moved === false) onPeriod(period ? null : [start, start + step]);
    drag.current = null;
  }

  const [left = 0, right = 0] = period?.map((time) => Math.max(-20, Math.min(width + 20, scale(time)))) ?? [];
  return (
    <div ref={ref} class="brush" data-drags onPointerDown={press} onPointerMove={move} onPointerUp={release}>
      {children}
      {period && (
        <>
          <div class="brush-veil" style={{ left: 0, width: `${Math.max(0, left)}px` }} />
          <div class="brush-veil" style={{ left: `${right}px`, right: 0 }} />
          <div class="brush-period" style={{ left: `${left}px`, width: `${right - left}px` }}>
            <span data-end="start" />
            <span data-end="end" />
          </div>
        </>
      )}
    </div>
  );
}
