import { IconButton } from "./Icon";
import "./chip.css";

/** A condition that is in force, and a button that lifts it. */
export function Chip({ text, label, onRemove }: { text: string; label: string; onRemove(): void }) {
  return (
    <span class="condition" title={text}>
      <span class="truncate">{text}</span>
      <IconButton icon="close" label={label} onClick={onRemove} />
    </span>
  );
}
