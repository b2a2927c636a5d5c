import type { Agreement } from "../api/types";
import { formatCount, formatShare } from "../lib/format";
import { usePlace } from "../lib/paging";
import type { Shown } from "../result/shown";
import { ClusterMatrix, type MatrixRow, tint } from "../table/ClusterMatrix";
import { Pager } from "../ui/Pager";

const PAGE_ROWS = 25;
/** Of the accent colour, in a cell that holds all of its row. Any more would drown the text. */
const FULLEST = 0.45;

export function CrossTable({
  agreement,
  corner,
  ...shown
}: Shown & { agreement: Agreement; corner: string }) {
  const { ours, theirs, counts } = agreement;
  const { start, pager } = usePlace(theirs.length, PAGE_ROWS);
  const countsByKey = new Map(ours.map(({ key }, at) => [key, counts[at]]));
  const rows = theirs
    .map((group, at) => ({ ...group, at }))
    .sort((a, b) => b.size - a.size)
    .slice(start, start + PAGE_ROWS)
    .map(
      ({ key, name, size, at }): MatrixRow => ({
        key,
        title: (
          <div class="truncate" title={name}>
            {name}
          </div>
        ),
        lead: formatCount(size),
        cell(cluster) {
          const count = countsByKey.get(cluster.key)?.[at] ?? 0;
          const share = count / (size || 1);
          return {
            content: count > 0 ? formatCount(count) : null,
            background: tint("var(--accent)", FULLEST * share),
            title: `${formatShare(share)} of ${name} is in ${cluster.name}`,
          };
        },
      }),
    );
  return (
    <>
      <div class="answer-body" data-snapshot>
        <ClusterMatrix {...shown} label="Cross table" corner={corner} lead="Rows" rows={rows} />
      </div>
      <Pager {...pager} />
    </>
  );
}
