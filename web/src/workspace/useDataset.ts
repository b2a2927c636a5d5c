import { datasets } from "../api";
import { useWatch } from "../lib/async";

const IMPORT_WAIT_S = 2;

/** The dataset, followed for as long as it is being read. */
export function useDataset(id: string) {
  return useWatch(
    (wait) => datasets.get(id, wait ? IMPORT_WAIT_S : 0),
    ({ status }) => status === "importing",
    id,
  );
}
