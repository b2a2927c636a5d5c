import { session } from "../api";
import { signedOut } from "../api/http";
import { Header } from "../app/Header";
import { chooseFiles } from "../app/Uploads";
import { useAction } from "../lib/async";
import { Icon } from "../ui/Icon";
import { Alert } from "../ui/Status";
import { DatasetList } from "./DatasetList";
import { Samples } from "./Samples";
import "./home.css";

export function Home() {
  const { error, run } = useAction();
  const signOut = () => run(() => session.close().then(() => signedOut.set(true)));
  return (
    <>
      <Header>
        <a class="button quiet" href="/api/v1/docs">
          REST API
        </a>
        <button type="button" class="button quiet" onClick={signOut}>
          Sign out
        </button>
      </Header>
      <main class="home">
        <Alert message={error} />
        <section class="hero">
          <h1>Find the groups in your data</h1>
          <p class="muted">Parvi works out how many clusters there are, and shows them on a map or a plot.</p>
          <button type="button" class="drop-zone" onClick={() => chooseFiles()}>
            <Icon name="upload" />
            <strong>
              Drop a file anywhere, or <span class="link">choose one</span>
            </strong>
            <span class="muted">CSV or plain text, gzipped or not. Latitude and longitude make a map.</span>
          </button>
        </section>
        <Samples />
        <DatasetList />
      </main>
    </>
  );
}
