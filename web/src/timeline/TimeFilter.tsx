import { useRef } from "preact/hooks";
import { setQuery, useQuery } from "../lib/router";
import type { Marks } from "../result/marks";
import { Chip } from "../ui/Chip";
import { Alert } from "../ui/Status";
import { Bars } from "./Bars";
import { Brush, type Brushable, periodAfter } from "./Brush";
import { describeSpan, formatSpan, parseSpan, type Span } from "./span";
import { TimeFrame, TimeZoomButtons, type Zoomable } from "./TimeFrame";
import { stepFor, type Timed, type useWhole } from "./useBins";

const onSpan = (span: Span | null) => setQuery({ span: span && formatSpan(span) }, { replace: true });

const KEYS_HINT =
  "Enter chooses a period, the arrows move it, Shift with them resizes it, and Escape clears it.";

interface Props extends Brushable {
  timed: Timed;
  /** What `useWhole` gives. */
  extent: ReturnType<typeof useWhole>;
  marks?: Marks;
}

/** A low timeline, on which the user chooses a period. */
export function TimeFilter({ timed, extent: { data, error }, marks, period, onPeriod }: Props) {
  const span = parseSpan(useQuery().get("span"));
  const step = useRef(1);
  const zoomable: Zoomable | undefined = data?.whole ? { whole: data.whole, span, onSpan } : undefined;

  function onKeyDown(event: KeyboardEvent) {
    const next = zoomable && periodAfter(event, period, span ?? zoomable.whole, step.current);
    if (next === undefined) return;
    event.preventDefault();
    onPeriod(next);
  }

  return (
    <section class="time-filter" aria-label="Timeline">
      <header class="row">
        <strong class="truncate">{timed.column}</strong>
        {data?.isUtc && <span class="hint">UTC</span>}
        {period && (
          <Chip text={describeSpan(period)} label="Clear the period" onRemove={() => onPeriod(null)} />
        )}
        <span class="hint truncate by-pointer">
          {data && !zoomable ? "No row has a time." : !period && "Drag to choose a period."}
        </span>
        <span class="hint truncate by-keys">{KEYS_HINT}</span>
        {zoomable && <TimeZoomButtons {...zoomable} />}
      </header>
      {!zoomable && <Alert message={error} />}
      {zoomable && (
        <TimeFrame {...zoomable} label={`Rows over time. ${KEYS_HINT}`} onKeyDown={onKeyDown}>
          {(scale, size) => {
            step.current = stepFor(scale.domain() as Span, size.width);
            return (
              <Brush period={period} onPeriod={onPeriod} scale={scale} step={step.current}>
                <Bars timed={timed} scale={scale} size={size} marks={marks} />
              </Brush>
            );
          }}
        </TimeFrame>
      )}
    </section>
  );
}
