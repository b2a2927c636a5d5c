import { select } from "d3-selection";
import { type D3ZoomEvent, zoom, zoomIdentity, zoomTransform } from "d3-zoom";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { useSize } from "../lib/size";
import { ClusterLayer, type SurfaceProps } from "../picture/ClusterLayer";
import { ZoomButtons } from "../picture/ZoomButtons";
import { Axes } from "./Axes";
import { fitScales, transformTo, visibleBox, zoomed } from "./scales";
import "./plot.css";

const PAN_PX = 60;
/** Pixels right, pixels down, and steps of zoom. The same keys as on the map. */
const KEYS: Record<string, [number, number, number]> = {
  ArrowLeft: [PAN_PX, 0, 0],
  ArrowRight: [-PAN_PX, 0, 0],
  ArrowUp: [0, PAN_PX, 0],
  ArrowDown: [0, -PAN_PX, 0],
  "+": [0, 0, 1],
  "=": [0, 0, 1],
  "-": [0, 0, -1],
};

export function Plot({
  content,
  box,
  onMove,
  xLabel,
  yLabel,
  isTime,
}: SurfaceProps & { xLabel: string; yLabel: string; isTime?: boolean }) {
  const ref = useRef<HTMLDivElement>(null);
  const size = useSize(ref);
  const [transform, setTransform] = useState(zoomIdentity);
  const behaviour = useMemo(() => zoom<HTMLDivElement, unknown>().scaleExtent([0.5, 1e7]), []);
  const target = () => select(ref.current as HTMLDivElement);
  const [left, bottom, right, top] = content.scene.view.bounds;
  const whole = useMemo(() => fitScales([left, bottom, right, top], size), [left, bottom, right, top, size]);
  const scales = useMemo(() => zoomed(whole, transform), [whole, transform]);
  const hasRoom = size.width > 0 && size.height > 0;
  const projections = useMemo(() => (hasRoom ? [scales] : []), [scales, hasRoom]);

  const report = () => onMove(visibleBox(zoomed(whole, zoomTransform(ref.current as Element)), size));
  const atStart = useRef(transform);
  behaviour
    .on("start", (event: D3ZoomEvent<Element, unknown>) => {
      atStart.current = event.transform;
    })
    .on("zoom", (event: D3ZoomEvent<Element, unknown>) => setTransform(event.transform))
    .on("end", (event: D3ZoomEvent<Element, unknown>) => {
      if (event.sourceEvent && event.transform !== atStart.current) report();
    });

  useLayoutEffect(() => void target().call(behaviour).on("dblclick.zoom", null), []);
  useLayoutEffect(() => {
    if (hasRoom) behaviour.transform(target(), transformTo(box, whole, size));
  }, [box, whole]);

  function nudge(x: number, y: number, steps: number) {
    behaviour.translateBy(target(), x / transform.k, y / transform.k);
    behaviour.scaleBy(target(), 2 ** steps);
    report();
  }

  function onKeyDown(event: KeyboardEvent) {
    const move = KEYS[event.key];
    if (!move || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    nudge(...move);
  }

  return (
    <div class="plot-area">
      <ClusterLayer {...content} projections={projections}>
        <div
          ref={ref}
          class="plot-grid"
          role="application"
          aria-label={`Scatter plot of ${yLabel} against ${xLabel}`}
          // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys pan it
          tabIndex={0}
          onKeyDown={onKeyDown}
        >
          {hasRoom && <Axes scales={scales} size={size} xLabel={xLabel} yLabel={yLabel} isTime={isTime} />}
        </div>
      </ClusterLayer>
      <ZoomButtons onZoom={(steps) => nudge(0, 0, steps)} onFit={() => onMove(null)} />
    </div>
  );
}
