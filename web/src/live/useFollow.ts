import { useEffect, useState } from "preact/hooks";
import { datasets } from "../api";
import type { Dataset } from "../api/types";
import { messageOf } from "../lib/async";

const INTERVAL_MS = 1500;

/** Tells when the dataset has a newer revision, while the page is in sight. Gives why it cannot, if so. */
export function useFollow({ id, revision }: Dataset, onChanged: () => void): string | undefined {
  const [problem, setProblem] = useState<string>();
  useEffect(() => {
    let wanted = true;
    async function look() {
      try {
        if (!document.hidden && (await datasets.get(id)).revision !== revision && wanted) onChanged();
        setProblem(undefined);
      } catch (error) {
        setProblem(messageOf(error));
      }
      if (wanted) timer = setTimeout(look, INTERVAL_MS);
    }
    let timer = setTimeout(look, INTERVAL_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [id, revision]);
  return problem;
}
