import { useState } from "preact/hooks";
import { useAction } from "../lib/async";
import { Dialog } from "./Dialog";
import { IconButton } from "./Icon";
import { Alert, Notice } from "./Status";

interface Props {
  what: string;
  consequence: string;
  onDelete(): Promise<unknown>;
}

export function DeleteButton({ what, consequence, onDelete }: Props) {
  const [asking, setAsking] = useState(false);
  const { busy, error, run } = useAction();
  const close = () => setAsking(false);
  const confirm = () => run(() => onDelete().then(close));
  return (
    <>
      <IconButton icon="trash" label={`Delete ${what}`} onClick={() => setAsking(true)} />
      {asking && (
        <Dialog label={`Delete ${what}`} onClose={close}>
          <Notice title={`Delete ${what}?`}>
            <p class="muted">{consequence}</p>
            <Alert message={error} />
            <div class="row">
              <button type="button" class="button" onClick={close}>
                Keep
              </button>
              <button type="button" class="button danger" disabled={busy} onClick={confirm}>
                Delete
              </button>
            </div>
          </Notice>
        </Dialog>
      )}
    </>
  );
}
