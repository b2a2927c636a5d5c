import type { Cluster } from "../api/types";
import { setQuery, useQuery } from "../lib/router";
import type { Size } from "../lib/size";
import { formatBox } from "../picture/geometry";
import { Picture } from "../picture/Picture";
import { type Marks, pointable } from "../result/marks";
import type { Shown } from "../result/shown";
import { Segmented } from "../ui/Segmented";
import { Awaiting } from "../ui/Status";
import { Bars } from "./Bars";
import { MINUTE, parseTime, type Span } from "./span";
import { TimeFrame, type TimeScale, TimeZoomButtons, type Zoomable } from "./TimeFrame";
import { type Timed, useWhole } from "./useBins";

const BAND_PX = 30;
const LEAST_BAND_PX = 4;

const timeOf = ({ center }: Cluster, which: string) => String(center?.[which] ?? "");

/** The UTC offset in which the result tells its times, so that the axis agrees with the clusters' names. */
function offsetOf(clusters: Cluster[]) {
  const told = clusters[0] ? timeOf(clusters[0], "start") : "";
  const [text, sign, hours, minutes] = /([+-])(\d\d):(\d\d)$/.exec(told) ?? [];
  const shift = text ? (sign === "-" ? -1 : 1) * (60 * Number(hours) + Number(minutes)) * MINUTE : 0;
  return { shift, zone: text && (shift === 0 ? "UTC" : `UTC${text}`) };
}

interface BandsProps {
  clusters: Cluster[];
  shift: number;
  scale: TimeScale;
  size: Size;
  marks: Marks;
}

/** Each cluster's period, named where there is room. */
function Bands({ clusters, shift, scale, size, marks }: BandsProps) {
  const bands = clusters
    .map((cluster) => {
      const at = (which: string) => scale(parseTime(timeOf(cluster, which)) + shift);
      return { cluster, left: Math.max(0, at("start")), right: Math.min(size.width, at("end")) };
    })
    .filter(({ left, right }) => left <= right)
    .sort((a, b) => a.left - b.left);
  return (
    <div class="time-bands">
      {bands.map(({ cluster, left, right }, at) => (
        <button
          key={cluster.key}
          type="button"
          tabIndex={-1}
          title={cluster.name}
          style={{ left: `${left}px`, width: `${(bands[at + 1]?.left ?? size.width) - left}px` }}
          onClick={() => marks.select(cluster.key)}
          {...pointable(marks, cluster.key)}
        >
          <span class="truncate">{cluster.name}</span>
          <span style={{ width: `${Math.max(LEAST_BAND_PX, right - left)}px`, background: cluster.color }} />
        </button>
      ))}
    </div>
  );
}

/** In `box`, with all the hours of the day, so that the plot and "Zoom to this cluster" share the view. */
const onSpan = (span: Span | null) =>
  setQuery({ box: span && formatBox([span[0], -1, span[1], 25]) }, { replace: true });

/** A result in the `time` space: rows over time by cluster, or each row by its date and its hour. */
export function TimePicture(shown: Shown) {
  const { job, frame, marks, box, loading } = shown;
  const { clusters, m, layout } = frame.summary;
  const { shift, zone } = offsetOf(clusters);
  const timed: Timed = {
    source: { datasetId: job.dataset_id, selection: {}, job: { job_id: job.id, m } },
    column: layout.axes.find((axis) => axis.is_time)?.label ?? "",
    clusters,
    revision: job.revision,
    shift,
  };
  const extent = useWhole(timed);
  const whole = extent.data?.whole;
  const zoomable: Zoomable | undefined = whole ? { whole, span: box && [box[0], box[2]], onSpan } : undefined;
  const chart = useQuery().get("chart") === "hours" ? "hours" : "counts";
  const charts = (
    <Segmented
      label="Chart"
      options={{ counts: "Rows over time", hours: "By hour of the day" }}
      value={chart}
      onChange={(next) => setQuery({ chart: next === "counts" ? null : next, box: null })}
    />
  );
  if (chart === "hours") return <Picture {...shown} tools={charts} />;

  return (
    <section class="picture time-picture" aria-label="Picture" aria-busy={loading}>
      <div class="toolbar">
        {charts}
        <span class="hint">{[timed.column, zone].filter(Boolean).join(", in ")}</span>
        {zoomable && <TimeZoomButtons {...zoomable} />}
      </div>
      <div class="surface" data-snapshot="legend">
        {zoomable ? (
          <TimeFrame {...zoomable} label="Rows over time, by cluster">
            {(scale, size) => (
              <>
                <Bands clusters={clusters} shift={shift} scale={scale} size={size} marks={marks} />
                <Bars timed={timed} scale={scale} size={size} marks={marks} headroom={BAND_PX} selects />
              </>
            )}
          </TimeFrame>
        ) : (
          <Awaiting what="The timeline" {...extent} />
        )}
      </div>
    </section>
  );
}
