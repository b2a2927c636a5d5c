import type { Paging } from "../api/types";
import { formatCount } from "../lib/format";
import { IconButton } from "./Icon";

interface Props extends Paging {
  total: number;
  /** What its buttons turn to. */
  noun?: string;
  onChange(offset: number): void;
}

export function Pager({ offset, limit, total, noun = "page", onChange }: Props) {
  if (total <= limit && offset === 0) return null;
  const end = Math.min(offset + limit, total);
  return (
    <div class="row pager">
      <span class="muted">
        {formatCount(offset + 1)}–{formatCount(end)} of {formatCount(total)}
      </span>
      <IconButton
        icon="left"
        label={`Previous ${noun}`}
        disabled={offset === 0}
        onClick={() => onChange(Math.max(0, offset - limit))}
      />
      <IconButton icon="right" label={`Next ${noun}`} disabled={end >= total} onClick={() => onChange(end)} />
    </div>
  );
}
