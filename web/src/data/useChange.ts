import { datasets } from "../api";
import type { Dataset, DatasetChange } from "../api/types";
import { useAction } from "../lib/async";

export interface Editing {
  dataset: Dataset;
  /** The dataset is to be fetched again. */
  onChanged(): void;
}

export type Change = (change: DatasetChange) => void;

export function useChange({ dataset, onChanged }: Editing) {
  const { busy, error, run } = useAction();
  const change: Change = (body) => run(() => datasets.change(dataset.id, body).then(onChanged));
  return { change, busy: busy || dataset.status === "importing", error: error ?? dataset.error };
}
