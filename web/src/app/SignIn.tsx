import { useState } from "preact/hooks";
import { session } from "../api";
import { signedOut } from "../api/http";
import { useAction } from "../lib/async";
import { Alert, Notice } from "../ui/Status";
import { Header } from "./Header";

export function SignIn() {
  const [key, setKey] = useState("");
  const { busy, error, run } = useAction();

  function submit(event: Event) {
    event.preventDefault();
    run(() => session.open(key.trim()).then(() => signedOut.set(false)));
  }

  return (
    <>
      <Header />
      <main class="fill">
        <Notice title="Sign in to Parvi">
          <p class="muted">
            Open the link that <code>parvi serve</code> printed, or get one with <code>parvi keys link</code>.
            Or paste the key that <code>parvi keys show</code> prints.
          </p>
          <form class="row sign-in" onSubmit={submit}>
            <input
              type="password"
              aria-label="Key"
              placeholder="Key"
              autocomplete="current-password"
              required
              value={key}
              onInput={(event) => setKey(event.currentTarget.value)}
            />
            <button type="submit" class="button primary" disabled={busy}>
              Sign in
            </button>
          </form>
          <Alert message={error} />
        </Notice>
      </main>
    </>
  );
}
