import { useEffect, useState } from "preact/hooks";
import { datasets } from "../api";
import type { Job } from "../api/types";
import { formatCell, plural } from "../lib/format";
import type { Size } from "../lib/size";
import { Facts } from "../ui/Facts";
import { Swatch } from "../ui/Swatch";
import type { Hit } from "./scene";
import { Tip } from "./Tip";

const REST_MS = 200;
const MOST_CELLS = 8;

/** The row's own values, once the pointer has come to rest on its point. */
function useRow({ dataset_id: datasetId, revision }: Job, offset: number | undefined) {
  const [found, setFound] = useState<{ offset: number; row?: Record<string, unknown> }>();
  useEffect(() => {
    if (offset === undefined) return;
    const load = async () => {
      // Without the values the tooltip still names the cluster, so a failure needs no message.
      const page = await datasets.rows(datasetId, { offset, limit: 1, revision }).catch(() => undefined);
      setFound({ offset, row: page?.rows[0] });
    };
    const timer = setTimeout(load, REST_MS);
    return () => clearTimeout(timer);
  }, [datasetId, revision, offset]);
  return found?.offset === offset ? found?.row : undefined;
}

interface Props {
  job: Job;
  hit: Hit;
  x: number;
  y: number;
  within: Size;
}

export function Tooltip({ job, hit, ...place }: Props) {
  const { cluster, row: offset, title = cluster?.name, caption } = hit;
  const row = useRow(job, offset);
  const cells = Object.entries(row ?? {}).slice(0, MOST_CELLS);
  return (
    <Tip {...place}>
      <div class="row">
        {cluster && <Swatch cluster={cluster} />}
        <strong>{title ?? "In no cluster"}</strong>
        {cluster && !caption && <span class="muted">{plural(cluster.size, "row")}</span>}
      </div>
      {caption && <p class="muted">{caption}</p>}
      {row && <Facts facts={cells.map(([name, value]) => [name, formatCell(value)])} />}
    </Tip>
  );
}
