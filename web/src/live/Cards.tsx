import type { ComponentChildren } from "preact";
import { type Found, live, type Source } from "../api/live";
import type { Column } from "../api/types";
import { formatCell, plural } from "../lib/format";
import { RowsTable } from "../table/RowsTable";
import { Button } from "../ui/Button";
import { IconButton } from "../ui/Icon";
import { ClusterTag } from "../ui/Swatch";
import type { Bubble } from "./bubbles";
import { describeCounts, RowFacts, rowOf } from "./describe";

interface CardProps {
  label: string;
  title: ComponentChildren;
  onClose(): void;
  children: ComponentChildren;
}

function Card({ label, title, onClose, children }: CardProps) {
  return (
    <section class="map-card floating" aria-label={label} data-unprinted>
      <header class="row spread">
        <strong class="truncate">{title}</strong>
        <IconButton icon="close" label="Close" onClick={onClose} />
      </header>
      <div class="stack">{children}</div>
    </section>
  );
}

interface MembersProps {
  bubble: Bubble;
  source: Source;
  columns: Column[];
  onClose(): void;
}

/** A lone point's row, or the rows of a marker that no zoom can open. */
export function Members({ bubble: { marker, rows, parts }, source, columns, onClose }: MembersProps) {
  if (rows === 1) {
    const cluster = parts[0]?.cluster;
    return (
      <Card label="Row" title={cluster ? <ClusterTag cluster={cluster} /> : "One row"} onClose={onClose}>
        <RowFacts row={rowOf(marker)} />
      </Card>
    );
  }
  return (
    <div class="map-card members floating" data-unprinted>
      <RowsTable
        title={<strong class="truncate">{describeCounts(rows, marker.properties.entity_count)} here</strong>}
        actions={<IconButton icon="close" label="Close" onClick={onClose} />}
        columns={columns}
        load={(paging) => live.members(source, marker.id, paging)}
        inputs={[source, marker.id]}
      />
    </div>
  );
}

interface FoundProps {
  found: Found;
  onOnly(): void;
  onClose(): void;
}

export function FoundCard({ found: { key, row, rows, lat }, onOnly, onClose }: FoundProps) {
  return (
    <Card label="Found" title={`${key} ${formatCell(row[key])}`} onClose={onClose}>
      <p class="muted">
        {plural(rows, "row")} now. {lat === null ? "None has a place." : "The last known location:"}
      </p>
      <RowFacts row={row} />
      {rows > 1 && <Button onClick={onOnly}>Show only these rows</Button>}
    </Card>
  );
}
