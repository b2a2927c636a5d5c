import { useState } from "preact/hooks";
import type { Paging } from "../api/types";
import { useLoad } from "./async";

/** One page of a list, and the props of its `Pager`. New `inputs` go back to the first page. */
export function usePaged<T extends { total: number }>(
  load: (paging: Paging) => Promise<T>,
  limit: number,
  inputs: unknown[],
) {
  const list = JSON.stringify(inputs);
  const [place, setPlace] = useState({ list, offset: 0 });
  const wanted = place.list === list ? place.offset : 0;

  const loaded = useLoad(async () => {
    const page = await load({ offset: wanted, limit });
    if (wanted === 0 || wanted < page.total) return { ...page, offset: wanted };
    // The last item of the last page was deleted.
    const offset = Math.max(0, Math.ceil(page.total / limit) - 1) * limit;
    return { ...(await load({ offset, limit })), offset };
  }, [list, wanted]);

  const { offset = 0, total = 0 } = loaded.data ?? {};
  const onChange = (next: number) => setPlace({ list, offset: next });
  return { ...loaded, pager: { offset, limit, total, onChange } };
}

/** The place in a list that is all at hand, and the props of its `Pager`. */
export function usePlace(total: number, limit: number) {
  const [wanted, onChange] = useState(0);
  const start = wanted < total ? wanted : 0;
  return { start, pager: { offset: start, limit, total, onChange } };
}
