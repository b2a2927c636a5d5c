import { session } from "../api";
import { signedOut } from "../api/http";
import { Header } from "../app/Header";
import { send } from "../app/Uploads";
import { useAction } from "../lib/async";
import { DropZone } from "../ui/DropZone";
import { Alert } from "../ui/Status";
import { DatasetList } from "./DatasetList";
import { Paste } from "./Paste";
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
          <DropZone title="Drop a file anywhere" onFiles={send}>
            <span class="muted">Latitude and longitude make a map. Several files become one dataset.</span>
            <span class="hint">
              CSV, TSV, Excel and ODS, Parquet, JSON, NPY, ARFF, GeoJSON, GeoPackage, zipped Shapefile, UEF
              files, gzip and zip
            </span>
          </DropZone>
          <Paste />
        </section>
        <Samples />
        <DatasetList />
      </main>
    </>
  );
}
