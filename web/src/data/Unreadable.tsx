import { useState } from "preact/hooks";
import type { DatasetChange } from "../api/types";
import { send } from "../app/Uploads";
import { chooseFiles } from "../lib/files";
import { Button } from "../ui/Button";
import { Failure } from "../ui/Status";
import { Reading } from "./Reading";
import { type Editing, useChange } from "./useChange";
import "./data.css";

export function Unreadable(props: Editing) {
  const { change, busy, error } = useChange(props);
  // A failed import keeps no choices, so they are gathered here and sent together.
  const [chosen, setChosen] = useState<DatasetChange>({});
  const dataset = { ...props.dataset, options: { ...props.dataset.options, ...chosen } };
  return (
    <div class="unreadable">
      <Failure title="This file could not be read" message={error}>
        <Button kind="primary" onClick={() => chooseFiles(send)}>
          Choose another file
        </Button>
      </Failure>
      <details>
        <summary>Read it in another way</summary>
        <div class="stack">
          <Reading dataset={dataset} change={(more) => setChosen({ ...chosen, ...more })} />
          <Button disabled={busy || Object.keys(chosen).length === 0} onClick={() => change(chosen)}>
            Read again
          </Button>
        </div>
      </details>
    </div>
  );
}
