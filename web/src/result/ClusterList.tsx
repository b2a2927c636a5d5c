import { useState } from "preact/hooks";
import { results } from "../api";
import type { Cluster, Summary } from "../api/types";
import { useAction } from "../lib/async";
import { formatCount, formatShare } from "../lib/format";
import { Icon } from "../ui/Icon";
import { Alert } from "../ui/Status";
import { ClusterItem } from "./ClusterItem";
import type { Marks } from "./marks";
import { largestFirst } from "./shown";

const SEARCH_FROM = 16;
/** Beyond this a list is slow to draw and no use to scroll. The search finds the rest. */
const MOST_LISTED = 300;

/** What the list is called, and the two figures that it gives for a cluster. */
export interface Listing {
  title: string;
  describe(cluster: Cluster): [string, string];
}

const byRows = ({ clustered }: Summary): Listing => ({
  title: "Clusters by size",
  describe: ({ size }) => [formatCount(size), formatShare(size / clustered)],
});

interface Props {
  listing?: Listing;
  jobId: string;
  summary: Summary;
  marks: Marks;
  onEdited(): void;
}

export function ClusterList({ jobId, summary, listing = byRows(summary), marks, onEdited }: Props) {
  const [search, setSearch] = useState("");
  const { busy, error, run } = useAction();

  const edit = (change: () => Promise<unknown>) =>
    run(async () => {
      await change();
      onEdited();
    });

  const bySize = largestFirst(summary);
  const found = bySize.filter(({ name }) => name.toLowerCase().includes(search.toLowerCase()));
  const listed = found.filter(({ key }, index) => index < MOST_LISTED || key === marks.selected);

  return (
    <section class="cluster-list">
      <div class="row spread">
        <h3>{listing.title}</h3>
        {summary.edits > 0 && (
          <button
            type="button"
            class="link row"
            disabled={busy}
            onClick={() => edit(() => results.undo(jobId))}
          >
            <Icon name="undo" />
            Undo rename
          </button>
        )}
      </div>
      <Alert message={error} />
      {(bySize.length >= SEARCH_FROM || search) && (
        <input
          type="search"
          aria-label="Find a cluster"
          placeholder="Find a cluster"
          value={search}
          onInput={(event) => setSearch(event.currentTarget.value)}
        />
      )}
      <ul aria-label="Clusters" onPointerLeave={() => marks.hover(null)}>
        {listed.map((cluster) => (
          <ClusterItem
            key={cluster.key}
            cluster={cluster}
            largest={bySize[0]?.size ?? 1}
            figures={listing.describe(cluster)}
            marks={marks}
            onRename={(name) => edit(() => results.rename(jobId, cluster.key, name))}
          />
        ))}
      </ul>
      {found.length === 0 && <p class="muted">No cluster has that in its name.</p>}
      {found.length > listed.length && <p class="muted">Search to find the smaller ones.</p>}
    </section>
  );
}
