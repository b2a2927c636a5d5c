import { useEffect, useState } from "preact/hooks";
import type { Dataset } from "../api/types";
import { upload } from "../api/upload";
import { messageOf } from "../lib/async";
import { plural } from "../lib/format";
import { navigate } from "../lib/router";
import { createStore, useStore } from "../lib/store";
import { Dialog } from "../ui/Dialog";
import { Icon } from "../ui/Icon";
import { Alert, Notice, Progress } from "../ui/Status";
import { runUrl } from "../workspace/urls";

interface Transfer {
  name: string;
  share: number;
  error?: string;
  controller: AbortController;
}

const transfer = createStore<Transfer | null>(null);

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

export async function send(files: File[], { datasetId, next = ({ id }) => runUrl(id) }: Destination = {}) {
  const [first] = files;
  const current = transfer.get();
  if (!first || (current && !current.error)) return;
  const controller = new AbortController();
  const { signal } = controller;
  const name = files.length === 1 ? first.name : plural(files.length, "file");
  const show = (share: number, error?: string) => transfer.set({ name, share, error, controller });
  show(0);
  try {
    const dataset = await upload(files, { datasetId, signal, onProgress: show });
    const url = await next(dataset);
    if (signal.aborted) return;
    transfer.set(null);
    navigate(url);
  } catch (error) {
    if (!signal.aborted) show(0, messageOf(error));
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
    const on = (type: "dragenter" | "dragleave" | "dragover" | "drop", handle?: (files: FileList) => void) =>
      addEventListener(
        type,
        (event) => {
          if (!event.dataTransfer?.types.includes("Files")) return;
          event.preventDefault();
          handle?.(event.dataTransfer.files);
        },
        { signal: listening.signal },
      );
    on("dragenter", () => setDepth((count) => count + 1));
    on("dragleave", () => setDepth((count) => Math.max(0, count - 1)));
    on("dragover");
    on("drop", (files) => {
      setDepth(0);
      dropTarget.get().take([...files]);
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
              <button type="button" class="button" onClick={dismiss}>
                Close
              </button>
            </Notice>
          ) : (
            <Progress title={`Uploading ${current.name}`} share={current.share} onCancel={dismiss} />
          )}
        </Dialog>
      )}
    </>
  );
}
