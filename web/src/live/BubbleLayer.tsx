import type { MapLibreMap, MapMouseEvent } from "maplibre-gl";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { Size } from "../lib/size";
import type { Projection } from "../picture/geometry";
import { markedKeys } from "../picture/palette";
import { PartList, Tip } from "../picture/Tip";
import { useCanvas } from "../picture/useCanvas";
import type { Marks } from "../result/marks";
import { type Bubble, mainCluster, nearest, type Placed, paintBubbles, place } from "./bubbles";
import { describeCounts, RowFacts, rowOf } from "./describe";

const MOST_CELLS = 8;

interface Props {
  map: MapLibreMap;
  bubbles: Bubble[];
  projections: Projection[];
  size: Size;
  marks?: Marks;
  onOpen(placed: Placed): void;
}

/** Draws the markers, and answers the pointer. For the keyboard, the one nearest the middle is pointed at. */
export function BubbleLayer({ map, bubbles, projections, size, marks, onOpen }: Props) {
  const placed = useMemo(() => place(bubbles, projections, size), [bubbles, projections, size]);
  const [aim, setAim] = useState<{ x: number; y: number } | "middle" | null>(null);
  const inMiddle = () => nearest(placed, size.width / 2, size.height / 2, Infinity);
  const aimed =
    !aim || map.isMoving() ? undefined : aim === "middle" ? inMiddle() : nearest(placed, aim.x, aim.y);

  const marked = markedKeys(marks, aimed !== undefined);
  const canvas = useCanvas(size, (context, dark) => paintBubbles(context, dark, placed, marked), [
    placed,
    marked.join(),
  ]);

  const key = (aimed && mainCluster(aimed.bubble)?.key) ?? null;
  useEffect(() => {
    if (key === null) return;
    marks?.hover(key);
    return () => marks?.hover(null);
  }, [key]);

  const open = (found?: Placed) => found && onOpen(found);
  const actions = {
    click: ({ point }: MapMouseEvent) => open(nearest(placed, point.x, point.y)),
    key: ({ key }: KeyboardEvent) =>
      key === "Enter" ? open(inMiddle()) : key !== "Escape" && setAim("middle"),
  };
  const latest = useRef(actions);
  latest.current = actions;
  useEffect(() => {
    const listening = [
      map.on("click", (event) => latest.current.click(event)),
      map.on("mousemove", ({ point, originalEvent }) => setAim(originalEvent.buttons ? null : point)),
      map.on("mouseout", () => setAim(null)),
      map.on("moveend", () => setAim((aim) => (aim === "middle" ? aim : null))),
    ];
    const stop = new AbortController();
    map.getCanvas().addEventListener("keydown", (event) => latest.current.key(event), stop);
    map.getCanvas().addEventListener("blur", () => setAim(null), stop);
    return () => {
      for (const each of listening) each.unsubscribe();
      stop.abort();
    };
  }, [map]);

  return (
    <>
      <canvas ref={canvas} class="scene bubbles" />
      {aimed && <Aimed {...aimed} within={size} />}
    </>
  );
}

function Aimed({ bubble, x, y, within }: Placed & { within: Size }) {
  const { marker, rows, radius, parts } = bubble;
  const across = `${2 * radius + 8}px`;
  const clear = (x < within.width / 2 ? 1 : -1) * radius * 0.6;
  return (
    <>
      <span class="pin aimed" style={{ left: `${x}px`, top: `${y}px`, width: across, height: across }} />
      <Tip x={x + clear} y={y} within={within}>
        <strong>{describeCounts(rows, rows > 1 ? marker.properties.entity_count : null)}</strong>
        <PartList parts={parts} />
        {rows === 1 && <RowFacts row={rowOf(marker)} most={MOST_CELLS} />}
      </Tip>
    </>
  );
}
