import { scaleLinear } from "d3-scale";
import { useRef, useState } from "preact/hooks";
import { formatCount, plural } from "../lib/format";
import type { Size } from "../lib/size";
import { colorOf, inksOf, markedKeys, opacityOf, type Part } from "../picture/palette";
import { PartList, Tip } from "../picture/Tip";
import { useCanvas } from "../picture/useCanvas";
import type { Marks } from "../result/marks";
import { Alert } from "../ui/Status";
import { describeSpan, type Span } from "./span";
import type { TimeScale } from "./TimeFrame";
import { type Bin, stepFor, type Timed, useBins } from "./useBins";

const LABEL_PX = 14;
/** One row beside thousands must still show. */
const LEAST_BAR_PX = 2;
const REACH_PX = 6;
const NO_BINS: Bin[] = [];

interface Props {
  timed: Timed;
  scale: TimeScale;
  size: Size;
  marks?: Marks;
  /** Pixels to keep clear above the bars. */
  headroom?: number;
  /** Whether a click opens the cluster under the pointer. */
  selects?: boolean;
}

/** Rows over time, stacked by cluster. */
export function Bars({ timed, scale, size, marks, headroom = 0, selects }: Props) {
  const span = scale.domain() as Span;
  const { data: bins = NO_BINS, error } = useBins(timed, span, stepFor(span, size.width));
  const inSight = bins.filter((bin) => bin.span[1] > span[0] && bin.span[0] < span[1]);
  const most = Math.max(1, ...inSight.map(({ rows }) => rows));
  const heightOf = scaleLinear([0, most], [0, size.height - headroom - LABEL_PX]);
  const levels = heightOf.ticks(Math.max(2, size.height / 90)).filter((rows) => rows > 0 && rows % 1 === 0);
  const [pointer, setPointer] = useState<{ x: number; y: number } | null>(null);
  const marked = markedKeys(marks, pointer !== null);

  const canvas = useCanvas(
    size,
    (context, dark) => {
      for (const { span, rows, parts } of inSight) {
        const left = Math.round(scale(span[0]));
        const width = Math.max(1, Math.round(scale(span[1])) - left - 1);
        const perRow = Math.max(LEAST_BAR_PX, heightOf(rows)) / rows;
        let top = size.height;
        for (const part of parts.length > 0 ? parts : [{ rows }]) {
          top -= part.rows * perRow;
          context.fillStyle = parts.length > 0 ? colorOf(part) : inksOf(dark).accent;
          context.globalAlpha = opacityOf([part], marked);
          context.fillRect(left, top, width, part.rows * perRow);
        }
      }
    },
    [bins, scale, marked.join()],
  );

  function binAt(x: number): Bin | undefined {
    const away = ({ span }: Bin) => Math.max(scale(span[0]) - x, x - scale(span[1]));
    return inSight.filter((bin) => away(bin) < REACH_PX).sort((a, b) => away(a) - away(b))[0];
  }

  /** Above a bar it is the topmost part, since a low bar is hard to hit. */
  function partAt({ offsetX, offsetY }: MouseEvent): Part | undefined {
    const parts = binAt(offsetX)?.parts ?? [];
    let above = heightOf.invert(size.height - offsetY);
    for (const part of parts) {
      above -= part.rows;
      if (above <= 0) return part;
    }
    return parts.at(-1);
  }

  const pointed = useRef<number | null>(null);
  function point(event?: PointerEvent) {
    const resting = event?.buttons === 0 ? event : undefined;
    setPointer(resting ? { x: resting.offsetX, y: resting.offsetY } : null);
    const key = (resting && partAt(resting)?.cluster?.key) ?? null;
    if (key !== pointed.current) marks?.hover(key);
    pointed.current = key;
  }

  const bin = pointer && binAt(pointer.x);
  return (
    <>
      <canvas
        ref={canvas}
        class="time-bars"
        onPointerMove={point}
        onPointerDown={() => point()}
        onPointerLeave={() => point()}
        onClick={(event) => selects && marks?.select(partAt(event)?.cluster?.key ?? null)}
      />
      {inSight.length > 0 &&
        levels.map((rows) => (
          <span key={rows} class="time-level" style={{ bottom: `${heightOf(rows)}px` }}>
            {formatCount(rows)}
          </span>
        ))}
      {bin && (
        <Tip x={pointer.x} y={size.height < 200 ? size.height : pointer.y} within={size}>
          <div class="row">
            <strong>{describeSpan(bin.span)}</strong>
            <span class="muted">{plural(bin.rows, "row")}</span>
          </div>
          <PartList parts={bin.parts} />
        </Tip>
      )}
      <Alert message={error} />
    </>
  );
}
