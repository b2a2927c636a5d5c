import { useEffect, useRef } from "preact/hooks";
import { results } from "../api";
import type { Cluster, Column, Job } from "../api/types";
import { formatCell, formatNumber, plural } from "../lib/format";
import { setQuery } from "../lib/router";
import { boxAround, formatBox } from "../picture/geometry";
import { RowsTable } from "../table/RowsTable";
import { IconButton } from "../ui/Icon";
import { Swatch } from "../ui/Swatch";
import type { Frame } from "./useFrame";

interface Props {
  job: Job;
  columns: Column[];
  frame: Frame;
  cluster: Cluster;
}

const close = () => setQuery({ cluster: null });

function closeOnEscape(event: KeyboardEvent) {
  if (event.key === "Escape" && !event.defaultPrevented && !document.querySelector("dialog")) close();
}

function describeCenter({ center }: Cluster, isPlace: boolean): string {
  const format = (value: unknown) => {
    if (typeof value !== "number") return formatCell(value);
    return isPlace ? value.toFixed(5) : formatNumber(value);
  };
  return Object.entries(center ?? {})
    .map(([column, value]) => `${column} ${format(value)}`)
    .join(" · ");
}

export function ClusterRows({ job, columns, frame: { summary, view }, cluster }: Props) {
  useEffect(() => {
    addEventListener("keydown", closeOnEscape);
    return () => removeEventListener("keydown", closeOnEscape);
  }, []);

  // On a phone the rows open above the list, where they could go unseen.
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => void ref.current?.scrollIntoView({ block: "nearest", behavior: "smooth" }), [cluster.key]);

  const center = describeCenter(cluster, summary.layout.kind === "map");
  const zoom = () => setQuery({ box: formatBox(boxAround(view, cluster.id)) });
  return (
    <div ref={ref} class="cluster-rows">
      <RowsTable
        title={
          <>
            <Swatch cluster={cluster} />
            <h2 class="truncate">{cluster.name}</h2>
            <span class="muted truncate wide-only" title={center}>
              {plural(cluster.size, "row")}
              {center && ` · centre: ${center}`}
            </span>
          </>
        }
        actions={
          <>
            <IconButton icon="target" label="Zoom to this cluster" onClick={zoom} />
            <IconButton icon="close" label="Close the rows" onClick={close} />
          </>
        }
        columns={columns}
        load={(paging) => results.rows(job.id, { ...paging, m: summary.m, cluster: cluster.id })}
        inputs={[summary.m, cluster.id]}
      />
    </div>
  );
}
