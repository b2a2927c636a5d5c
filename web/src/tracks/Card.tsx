import type { ComponentChildren } from "preact";
import type { Cluster } from "../api/types";
import { setQuery } from "../lib/router";
import { type Box, formatBox } from "../picture/geometry";
import { useOpened } from "../result/OpenCluster";
import { IconButton } from "../ui/Icon";
import { ClusterTag } from "../ui/Swatch";

interface Props {
  noun: string;
  cluster: Cluster;
  /** Where the magnifier goes. */
  around: Box | null;
  children: ComponentChildren;
}

/** The place or the route that is open. */
export function Card({ noun, cluster, around, children }: Props) {
  const ref = useOpened<HTMLElement>(cluster);
  const zoom = () => setQuery({ box: around && formatBox(around) });
  return (
    <section ref={ref} class="track-card" aria-label={`Open ${noun}`}>
      <header class="row track-head">
        <h3>
          <ClusterTag cluster={cluster} />
        </h3>
        <IconButton icon="target" label={`Zoom to this ${noun}`} onClick={zoom} />
        <IconButton icon="close" label={`Close this ${noun}`} onClick={() => setQuery({ cluster: null })} />
      </header>
      <div key={cluster.key} class="track-card-body">
        {children}
      </div>
    </section>
  );
}
