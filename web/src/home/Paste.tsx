import { useEffect, useState } from "preact/hooks";
import { send } from "../app/Uploads";
import { Button } from "../ui/Button";
import { Dialog } from "../ui/Dialog";

const sendText = (text: string) => send([new File([text], "Pasted table")]);

function onPaste({ clipboardData }: ClipboardEvent) {
  if (!clipboardData || document.querySelector("dialog")) return;
  // Cells copied from a spreadsheet come as a picture too, so text goes first.
  const text = clipboardData.getData("text/plain");
  if (text.trim().includes("\n") || (text.trim() && clipboardData.files.length === 0)) sendText(text);
  else send([...clipboardData.files]);
}

/** Takes a table from the clipboard: pasted anywhere on the page, or into a box. */
export function Paste() {
  const [text, setText] = useState<string | null>(null);
  const close = () => setText(null);
  useEffect(() => {
    document.addEventListener("paste", onPaste);
    return () => document.removeEventListener("paste", onPaste);
  }, []);

  function submit() {
    close();
    sendText(text ?? "");
  }

  return (
    <div class="row">
      <Button kind="quiet" icon="paste" onClick={() => setText("")}>
        Paste a table
      </Button>
      {text !== null && (
        <Dialog label="Paste a table" onClose={close}>
          <div class="stack paste">
            <h2>Paste a table</h2>
            <textarea
              aria-label="Table"
              placeholder="Cells from a spreadsheet, or lines of CSV"
              spellcheck={false}
              value={text}
              onInput={(event) => setText(event.currentTarget.value)}
            />
            <div class="row spread">
              <Button onClick={close}>Cancel</Button>
              <Button kind="primary" disabled={!text.trim()} onClick={submit}>
                Find clusters
              </Button>
            </div>
          </div>
        </Dialog>
      )}
    </div>
  );
}
