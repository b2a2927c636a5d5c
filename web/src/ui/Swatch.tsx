import type { Cluster } from "../api/types";

/** For rows that are in no cluster. The server gives no cluster a grey. */
export const NOISE_COLOR = "#8d929c";

export function Swatch({ cluster }: { cluster?: Cluster }) {
  return <span class="swatch" style={{ background: cluster?.color ?? NOISE_COLOR }} />;
}

/** A cluster on one line, or under `name` a group that is not among the clusters on show. */
export function ClusterTag({ cluster, name = cluster?.name }: { cluster?: Cluster; name?: string }) {
  return (
    <span class="row truncate" title={name}>
      <Swatch cluster={cluster} />
      <span class="truncate">{name}</span>
    </span>
  );
}
