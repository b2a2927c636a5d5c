import type { ComponentChildren } from "preact";
import type { Cluster } from "../api/types";
import { formatCount, formatShare } from "../lib/format";
import { pointable } from "../result/marks";
import { largestFirst, type Shown } from "../result/shown";
import "./matrix.css";

/** More than this many are slow to draw and no use to scroll. */
const MOST_CLUSTERS = 150;

export interface MatrixRow {
  key: string | number;
  title: ComponentChildren;
  /** Under `lead`. */
  lead: ComponentChildren;
  cell(cluster: Cluster): { content: ComponentChildren; background?: string; title?: string };
}

interface Props extends Pick<Shown, "frame" | "marks"> {
  label: string;
  corner: string;
  /** The title of the column that stands for all the clusters together. */
  lead: string;
  rows: MatrixRow[];
}

/** A table with a column for each cluster, the largest first. */
export function ClusterMatrix({ frame: { summary }, marks, label, corner, lead, rows }: Props) {
  const clusters = largestFirst(summary).filter(
    ({ key }, rank) => rank < MOST_CLUSTERS || key === marks.selected,
  );
  return (
    <table class="matrix" aria-label={label}>
      {clusters.length < summary.m && (
        <caption class="hint">
          The {MOST_CLUSTERS} largest clusters. Select another in the list to add it.
        </caption>
      )}
      <thead>
        <tr>
          <th scope="col" class="hint">
            {corner}
          </th>
          <th scope="col" class="hint">
            {lead}
          </th>
          {clusters.map(({ key, name, size, color }) => (
            <th key={key} scope="col" {...pointable(marks, key)}>
              <button
                type="button"
                title={name}
                aria-pressed={key === marks.selected}
                onClick={() => marks.select(key === marks.selected ? null : key)}
              >
                <span class="matrix-name">{name}</span>
                <span class="hint">
                  {formatCount(size)} · {formatShare(size / summary.clustered)}
                </span>
                <span class="matrix-color" style={{ background: color }} />
              </button>
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map((row) => (
          <tr key={row.key}>
            <th scope="row">{row.title}</th>
            <td class="matrix-lead">{row.lead}</td>
            {clusters.map((cluster) => {
              const { content, background, title } = row.cell(cluster);
              return (
                <td key={cluster.key} title={title} style={{ background }} {...pointable(marks, cluster.key)}>
                  {content}
                </td>
              );
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

/** From the page's own colour at 0 to `color` at 1. */
export const tint = (color: string, strength: number) =>
  `color-mix(in oklab, ${color} ${Math.round(100 * Math.min(1, strength))}%, var(--page))`;
