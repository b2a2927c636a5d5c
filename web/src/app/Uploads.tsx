import { useEffect, useState } from "preact/hooks";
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

/** Uploads files, as a new dataset or into an old one, and clusters it with the defaults. */
async function send(files: File[], datasetId?: string) {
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
    transfer.set(null);
    navigate(runUrl(dataset.id));
  } catch (error) {
    if (!signal.aborted) show(0, messageOf(error));
  }
}

export function chooseFiles(datasetId?: string) {
  const input = document.createElement("input");
  input.type = "file";
  input.multiple = true;
  input.onchange = () => send([...(input.files ?? [])], datasetId);
  input.click();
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
      send([...files]);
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
          Drop to cluster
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
