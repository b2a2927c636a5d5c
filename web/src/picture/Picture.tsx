import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { useLoad } from "../lib/async";
import { formatCount } from "../lib/format";
import { setQuery } from "../lib/router";
import { Streets } from "../map/Streets";
import { Plot } from "../plot/Plot";
import type { Shown } from "../result/shown";
import { Segmented } from "../ui/Segmented";
import { Select } from "../ui/Select";
import { Pending } from "../ui/Status";
import type { Pin, SurfaceProps } from "./ClusterLayer";
import { type Box, formatBox } from "./geometry";
import { buildScene, type Scene } from "./scene";
import "./picture.css";

/** MapLibre is most of the page's code, so it is fetched only for a map. */
function LazyMap(props: SurfaceProps & { onUnavailable(): void }) {
  const loaded = useLoad(() => import("../map/MapView"), []);
  if (!loaded.data) return <Pending title="The map could not be loaded" {...loaded} />;
  return <loaded.data.MapView {...props} />;
}

const onMove = (box: Box | null) => setQuery({ box: box && formatBox(box) }, { replace: true });

interface Props extends Shown {
  pins?: Pin[];
  /** For the start of the toolbar. */
  tools?: ComponentChildren;
  /** A scene in place of the rows, with controls in place of those for outlines. */
  own?: { scene: Scene; tools: ComponentChildren };
}

export function Picture({ job, frame, box, outline, marks, loading, pins, own, tools }: Props) {
  const { summary } = frame;
  const { view } = own?.scene ?? frame;
  const { kind, axes } = summary.layout;
  const [canMap, setCanMap] = useState(true);
  const scene = useMemo(
    () => own?.scene ?? buildScene(summary, view, outline !== "none"),
    [own?.scene, summary, view, outline],
  );
  const surface = { content: { job, scene, marks, pins }, box, onMove };
  const isMap = kind === "map" && canMap;
  const outlines = { hulls: "Hulls", ...(view.has_cells && { cells: "Cells" }), none: "No outline" };
  const labelOf = (axis: "x" | "y") => axes.find(({ key }) => key === frame[axis])?.label ?? frame[axis];

  const axisMenu = (axis: "x" | "y", label: string) => (
    <div class="row axis-menu">
      <span class="muted">{axis.toUpperCase()}</span>
      <Select
        label={label}
        options={axes.map(({ key, label }) => [key, label])}
        value={frame[axis]}
        onChange={(key) => setQuery({ [axis]: key, box: null })}
      />
    </div>
  );

  return (
    <section class={isMap ? "picture map" : "picture plot"} aria-label="Picture" aria-busy={loading}>
      <div class="toolbar">
        {tools}
        {kind === "plot" && axes.length > 2 && axisMenu("x", "Horizontal axis")}
        {kind === "plot" && axes.length > 2 && axisMenu("y", "Vertical axis")}
        {own ? (
          own.tools
        ) : (
          <Segmented
            label="Outlines"
            options={outlines}
            value={Object.hasOwn(outlines, outline) ? outline : "hulls"}
            onChange={(next) => setQuery({ outline: next === "hulls" ? null : next })}
          />
        )}
        {isMap && <Streets />}
        {kind === "map" && !canMap && <span class="hint">No map: this browser has no WebGL.</span>}
        {!box && view.x.length < view.total && (
          <span class="hint thinned">
            {formatCount(view.x.length)} of {formatCount(view.total)} points drawn. Zoom in for more.
          </span>
        )}
      </div>
      <div class="surface" data-snapshot="legend">
        {isMap ? (
          <LazyMap {...surface} onUnavailable={() => setCanMap(false)} />
        ) : (
          <Plot
            {...surface}
            xLabel={labelOf("x")}
            yLabel={labelOf("y")}
            isTime={axes.some(({ key, is_time }) => is_time && key === frame.x)}
          />
        )}
      </div>
    </section>
  );
}
