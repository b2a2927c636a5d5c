import type { ComponentChildren } from "preact";
import { Fragment } from "preact";
import { formatCount } from "../lib/format";
import type { Size } from "../lib/size";
import { ClusterTag } from "../ui/Swatch";
import type { Part } from "./palette";

const GAP_PX = 14;
const MOST_PARTS = 5;

interface Props {
  x: number;
  y: number;
  within: Size;
  children: ComponentChildren;
}

/** A note beside the pointer, on the side where there is more room. */
export function Tip({ x, y, within: { width, height }, children }: Props) {
  const style = {
    ...(x < width / 2 ? { left: `${x + GAP_PX}px` } : { right: `${width - x + GAP_PX}px` }),
    ...(y < height / 2 ? { top: `${y + GAP_PX}px` } : { bottom: `${height - y + GAP_PX}px` }),
  };
  return (
    <div class="tooltip floating" role="tooltip" style={style}>
      {children}
    </div>
  );
}

/** The largest clusters of a bar or a bubble. */
export function PartList({ parts }: { parts: Part[] }) {
  if (parts.length === 0) return null;
  const largest = parts.toSorted((a, b) => b.rows - a.rows).slice(0, MOST_PARTS);
  return (
    <dl class="facts parts">
      {largest.map(({ cluster, rows }) => (
        <Fragment key={cluster?.key}>
          <dt>
            <ClusterTag cluster={cluster} name={cluster?.name ?? "In no cluster"} />
          </dt>
          <dd>{formatCount(rows)}</dd>
        </Fragment>
      ))}
      {parts.length > MOST_PARTS && <dt>and {parts.length - MOST_PARTS} more</dt>}
    </dl>
  );
}
