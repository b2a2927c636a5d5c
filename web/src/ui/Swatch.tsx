import type { Cluster } from "../api/types";
import { clusterColor } from "../lib/colors";

export function Swatch({ cluster }: { cluster: Cluster }) {
  return <span class="swatch" style={{ background: clusterColor(cluster.key) }} />;
}
