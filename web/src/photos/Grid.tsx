import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { useSize } from "../lib/size";

const TILE_PX = 132;
const LEAST_COLUMNS = 3;
const SPARE_ROWS = 2;
const SETTLE_MS = 100;

interface Props<T> {
  label: string;
  items: T[];
  keyOf(item: T): number;
  /** While `isRushing`, as when the scroll bar is dragged, a picture would be gone before it arrived. */
  children(item: T, isRushing: boolean): ComponentChildren;
  /** Floats over a grid that has been scrolled, and is given the first item in sight. */
  position(item: T): string;
}

/** Square tiles, of which only those in sight exist. */
export function Grid<T>({ label, items, keyOf, children, position }: Props<T>) {
  const ref = useRef<HTMLDivElement>(null);
  const { width, height } = useSize(ref);
  const [{ row, isRushing }, setPlace] = useState({ row: 0, isRushing: false });
  const columns = Math.max(LEAST_COLUMNS, Math.floor(width / TILE_PX));
  const side = width / columns;
  const rowsInSight = side ? Math.ceil(height / side) + 1 : 0;

  function follow() {
    const next = side ? Math.floor((ref.current?.scrollTop ?? 0) / side) : 0;
    if (next !== row) setPlace({ row: next, isRushing: Math.abs(next - row) > rowsInSight });
  }
  useEffect(follow, [side, items]);
  useEffect(() => {
    if (!isRushing) return;
    const timer = setTimeout(() => setPlace({ row, isRushing: false }), SETTLE_MS);
    return () => clearTimeout(timer);
  }, [row, isRushing]);

  const first = Math.max(0, row - SPARE_ROWS) * columns;
  const shown = side ? items.slice(first, (row + rowsInSight + SPARE_ROWS) * columns) : [];
  const topmost = items[row * columns];
  return (
    <div class="photo-grid">
      <div ref={ref} onScroll={follow}>
        <ul aria-label={label} style={{ height: `${Math.ceil(items.length / columns) * side}px` }}>
          {shown.map((item, offset) => {
            const at = first + offset;
            const [left, top] = [(at % columns) * side, Math.floor(at / columns) * side];
            return (
              <li
                key={keyOf(item)}
                aria-posinset={at + 1}
                aria-setsize={items.length}
                style={{ width: `${side}px`, height: `${side}px`, left: `${left}px`, top: `${top}px` }}
              >
                {children(item, isRushing)}
              </li>
            );
          })}
        </ul>
      </div>
      {row > 0 && topmost && <span class="floating">{position(topmost)}</span>}
    </div>
  );
}
