import { useEffect, useState } from "preact/hooks";
import type { Dataset } from "../api/types";
import { messageOf } from "../lib/async";
import { droppedFiles } from "../lib/files";
import { navigate } from "../lib/router";
import { createStore, useStore } from "../lib/store";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { Alert, Notice, Progress } from "../ui/Status";
import { runUrl } from "../workspace/urls";
import { loadOf } from "./batches";
import { deliver } from "./deliver";

interface Transfer {
  name: string;
  share: number;
  detail?: string;
  error?: string;
  retry?(): void;
  controller: AbortController;
}

export const transfer = createStore<Transfer | null>(null);
/** What the latest upload did not send, which the server's report cannot know. */
export const lastLeftOut = createStore<{ datasetId: string; note: string } | null>(null);

function dismiss() {
  transfer.get()?.controller.abort();
  transfer.set(null);
}

interface Destination {
  /** Adds the files to this dataset instead of making a new one. */
  datasetId?: string;
  /** Where to go once they have arrived. By default, to cluster them. */
  next?(dataset: Dataset): string | Promise<string>;
}

export async function send(files: File[], destination: Destination = {}) {
  const { datasetId, next = ({ id }) => runUrl(id) } = destination;
  const current = transfer.get();
  if (current && !current.error) return;
  const controller = new AbortController();
  const { signal } = controller;
  const load = loadOf(files);
  const show = (state: Partial<Transfer>) =>
    transfer.set({ name: load.name, share: 0, controller, ...state });
  if (load.files.length === 0) return show({ error: "There is no file in it to read." });
  show({});
  try {
    const onProgress = (share: number, detail?: string) => signal.aborted || show({ share, detail });
    const dataset = await deliver(load, { datasetId, signal, onProgress });
    lastLeftOut.set(load.leftOut && load.isAlbum ? { datasetId: dataset.id, note: load.leftOut } : null);
    const url = await next(dataset);
    if (signal.aborted) return;
    transfer.set(null);
    navigate(url);
  } catch (error) {
    if (!signal.aborted) show({ error: messageOf(error), retry: () => send(files, destination) });
  }
}

const CLUSTER = { label: "Drop to cluster", take: send as (files: File[]) => void };
const dropTarget = createStore(CLUSTER);

/** While the calling component is on show, dropped files go to it. `take` must not change. */
export function useDropTarget(label: string, take: (files: File[]) => void) {
  useEffect(() => {
    dropTarget.set({ label, take });
    return () => dropTarget.set(CLUSTER);
  }, [label, take]);
}

/** Takes files dropped anywhere in the window. Returns whether some are being dragged over it. */
function useWindowDrop(): boolean {
  // Entering a child fires before leaving its parent, so the depth is zero only outside the window.
  const [depth, setDepth] = useState(0);
  useEffect(() => {
    const listening = new AbortController();
    const on = (
      type: "dragenter" | "dragleave" | "dragover" | "drop",
      handle?: (data: DataTransfer) => void,
    ) =>
      addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes("Files")) return;
          event.preventDefault();
          handle?.(event.dataTransfer);
        },
        { signal: listening.signal },
      );
    on("dragenter", () => setDepth((count) => count + 1));
    on("dragleave", () => setDepth((count) => Math.max(0, count - 1)));
    on("dragover");
    on("drop", (data) => {
      setDepth(0);
      droppedFiles(data).then(dropTarget.get().take, (error) =>
        transfer.set({
          name: "The folder",
          share: 0,
          error: messageOf(error),
          controller: new AbortController(),
        }),
      );
    });
    return () => listening.abort();
  }, []);
  return depth > 0;
}

export function Uploads() {
  const dragging = useWindowDrop();
  const current = useStore(transfer);
  return (
    <>
      {dragging && (
        <div class="drop-cover">
          <Icon name="upload" />
          {dropTarget.get().label}
        </div>
      )}
      {current && (
        <Dialog label="Upload" onClose={dismiss}>
          {current.error ? (
            <Notice title={`${current.name} was not uploaded`}>
              <Alert message={current.error} />
              <div class="row">
                {current.retry && <Button onClick={current.retry}>Try again</Button>}
                <Button onClick={dismiss}>Close</Button>
              </div>
            </Notice>
          ) : (
            <Progress
              title={`Uploading ${current.name}`}
              detail={current.detail}
              share={current.share}
              onCancel={dismiss}
            />
          )}
        </Dialog>
      )}
    </>
  );
}
