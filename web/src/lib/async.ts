import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";

export const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));

interface Loaded<T> {
  data?: T;
  error?: string;
}

/**
 * Calls `load` whenever `inputs` change, and keeps the last data on screen meanwhile.
 * One call runs at a time and only the newest waits its turn, so replies cannot arrive out of
 * order, and dragging a slider cannot flood the server.
 */
export function useLoad<T>(load: () => Promise<T>, inputs: unknown[]) {
  const [attempt, setAttempt] = useState(0);
  const [state, setState] = useState<Loaded<T> & { key?: string }>({});
  const queue = useRef(Promise.resolve());
  const key = JSON.stringify([inputs, attempt]);

  useLayoutEffect(() => {
    let wanted = true;
    queue.current = queue.current.then(async () => {
      if (!wanted) return;
      try {
        setState({ key, data: await load() });
      } catch (error) {
        if (wanted) setState(({ data }) => ({ key, data, error: messageOf(error) }));
      }
    });
    return () => {
      wanted = false;
    };
  }, [key]);

  const loading = state.key !== key;
  const reload = () => setAttempt((count) => count + 1);
  return { data: state.data, error: loading ? undefined : state.error, loading, reload };
}

/** Loads something that the server may still be working on, again and again until it is not `busy`. */
export function useWatch<T>(load: (wait: boolean) => Promise<T>, busy: (data: T) => boolean, id: string) {
  const waiting = useRef(false);
  const loaded = useLoad(() => load(waiting.current), [id]);
  const { data, error, loading, reload } = loaded;
  waiting.current = data !== undefined && busy(data);
  useEffect(() => {
    if (!waiting.current || loading) return;
    // Accepted work outlives a restart of the server, so a failed request is no reason to stop.
    const timer = setTimeout(reload, error ? 2000 : 0);
    return () => clearTimeout(timer);
  });
  return loaded;
}

/** Runs what a user asked for, and holds whether it is under way and why it failed. */
export function useAction() {
  const [state, setState] = useState<{ busy: boolean; error?: string }>({ busy: false });
  async function run(action: () => Promise<unknown>) {
    setState({ busy: true });
    try {
      await action();
      setState({ busy: false });
    } catch (error) {
      setState({ busy: false, error: messageOf(error) });
    }
  }
  return { ...state, run };
}

/** Shares one promise among calls with equal arguments. Keeps the `limit` last used, and no failures. */
export function cached<A extends unknown[], T>(load: (...args: A) => Promise<T>, limit = 1) {
  const entries = new Map<string, Promise<T>>();
  function get(...args: A): Promise<T> {
    const key = JSON.stringify(args);
    const promise = entries.get(key) ?? load(...args);
    promise.catch(() => entries.delete(key));
    entries.delete(key);
    entries.set(key, promise);
    if (entries.size > limit) entries.delete(entries.keys().next().value as string);
    return promise;
  }
  return Object.assign(get, { clear: () => entries.clear() });
}
