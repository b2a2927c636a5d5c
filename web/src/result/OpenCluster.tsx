import { useEffect, useRef } from "preact/hooks";
import { answers, results } from "../api";
import type { Cluster, Paging } from "../api/types";
import { setQuery, useQuery } from "../lib/router";
import { boxAround, formatBox } from "../picture/geometry";
import { Portrait } from "../profile/Portrait";
import { RowsTable } from "../table/RowsTable";
import { IconButton } from "../ui/Icon";
import { Segmented } from "../ui/Segmented";
import type { Shown } from "./shown";

const close = () => setQuery({ cluster: null });

function closeOnEscape(event: KeyboardEvent) {
  const isCovered = document.querySelector("dialog, :popover-open");
  if (event.key === "Escape" && !event.defaultPrevented && !isCovered) close();
}

/** The ref for an element that shows the open cluster. It comes into sight, and Escape closes it. */
export function useOpened<Shows extends HTMLElement>(cluster: Cluster) {
  useEffect(() => {
    addEventListener("keydown", closeOnEscape);
    return () => removeEventListener("keydown", closeOnEscape);
  }, []);

  // On a phone it opens above the list, where it could go unseen. A change of view is no reason to scroll.
  const ref = useRef<Shows>(null);
  useEffect(() => {
    if (document.activeElement?.role !== "tab")
      ref.current?.scrollIntoView({ block: "nearest", behavior: "smooth" });
  }, [cluster.key]);
  return ref;
}

function Drawer({ cluster, ...shown }: Shown & { cluster: Cluster }) {
  const { job, dataset, frame } = shown;
  const { m } = frame.summary;
  const which = useQuery().get("rows") === "typical" ? "typical" : "all";
  const ref = useOpened<HTMLDivElement>(cluster);

  async function load(paging: Paging) {
    if (which === "all") return results.rows(job.id, { ...paging, m, cluster: cluster.id });
    const rows = (await answers.profile(job.id, m)).clusters[cluster.id]?.typical ?? [];
    return { rows, total: rows.length };
  }

  const zoom = () => setQuery({ view: null, box: formatBox(boxAround(frame.view, cluster.id)) });
  return (
    <div ref={ref} class="open-cluster">
      <Portrait {...shown} cluster={cluster}>
        <IconButton icon="target" label="Zoom to this cluster" onClick={zoom} />
        <IconButton icon="close" label="Close this cluster" onClick={close} />
      </Portrait>
      <RowsTable
        title={
          <Segmented
            label="Rows shown"
            options={{ all: "All rows", typical: "Typical" }}
            value={which}
            onChange={(next) => setQuery({ rows: next === "all" ? null : next })}
          />
        }
        columns={dataset.columns}
        load={load}
        inputs={[m, cluster.id, which]}
      />
    </div>
  );
}

/** The selected cluster, if there is one: what it is like, and its rows. */
export function OpenCluster(shown: Shown) {
  const cluster = shown.frame.summary.clusters.find(({ key }) => key === shown.marks.selected);
  return cluster ? <Drawer {...shown} cluster={cluster} /> : null;
}
