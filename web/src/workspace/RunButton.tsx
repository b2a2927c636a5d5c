import type { ComponentChildren } from "preact";
import type { Dataset, Settings } from "../api/types";
import { useAction } from "../lib/async";
import { Button } from "../ui/Button";
import { Alert } from "../ui/Status";
import { startJob } from "./rerun";

interface Props {
  dataset: Dataset;
  settings: Settings;
  /** The view to open the new run in. */
  view?: string;
  secondary?: boolean;
  children: ComponentChildren;
}

/** Starts a run and opens it. */
export function RunButton({ dataset, settings, view, secondary, children }: Props) {
  const { busy, error, run } = useAction();
  return (
    <>
      <Alert message={error} />
      <Button
        kind={secondary ? undefined : "primary"}
        disabled={busy || dataset.status !== "ready"}
        onClick={() => run(() => startJob(dataset, settings, view))}
      >
        {children}
      </Button>
    </>
  );
}
