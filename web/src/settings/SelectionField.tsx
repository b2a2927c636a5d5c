import type { Selection } from "../api/types";
import { Checkbox } from "./Field";
import { describeSelection } from "./selection";

interface Props {
  selection?: Selection;
  kept: boolean;
  onChange(kept: boolean): void;
}

/** For a run on some of the rows: which they are, and whether the next run keeps to them. */
export function SelectionField({ selection, kept, onChange }: Props) {
  const phrases = describeSelection(selection);
  if (phrases.length === 0) return null;
  return (
    <section class="field">
      <span class="label">Rows</span>
      <Checkbox checked={kept} onChange={onChange}>
        Only {phrases.join("; ")}
      </Checkbox>
    </section>
  );
}
