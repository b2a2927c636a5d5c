import type { Marker } from "../api/live";
import { formatCell, plural } from "../lib/format";
import { Facts } from "../ui/Facts";

export const describeCounts = (rows: number, users: number | null | undefined) =>
  plural(rows, "row") + (typeof users === "number" ? ` · ${plural(users, "user")}` : "");

/** The user's own columns among a lone point's properties. */
export function rowOf({ properties: { cluster, row_id, label, ...row } }: Marker): object {
  return row;
}

export function RowFacts({ row, most }: { row: object; most?: number }) {
  const cells = Object.entries(row).slice(0, most);
  return <Facts facts={cells.map(([name, value]) => [name, formatCell(value)])} />;
}
