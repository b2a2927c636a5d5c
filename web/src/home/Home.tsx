import { session } from "../api";
import { signedOut } from "../api/http";
import { Header } from "../app/Header";
import { Resume } from "../app/Resume";
import { send } from "../app/Uploads";
import { useAction } from "../lib/async";
import { chooseFolder } from "../lib/files";
import { Button } from "../ui/Button";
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
      <Resume />
      <main class="home">
        <Alert message={error} />
        <section class="hero">
          <h1>Find the groups in your data</h1>
          <p class="muted">Parvi works out how many clusters there are, and shows them on a map or a plot.</p>
          <DropZone title="Drop a file anywhere" onFiles={send}>
            <span class="muted">
              A table, photos or GPS tracks. Several files, a folder or a zip become one dataset.
            </span>
            <span class="hint">
              CSV, TSV, Excel and ODS, Parquet, JSON, NPY, ARFF, GeoJSON, GeoPackage, zipped Shapefile, UEF
              files, gzip and zip
            </span>
            <span class="hint">
              JPEG, HEIC, PNG, WebP and Google Takeout · GPX, KML, FIT and Google Timeline
            </span>
          </DropZone>
          <div class="row wrap">
            <Button kind="quiet" icon="folder" onClick={() => chooseFolder(send)}>
              Choose a folder
            </Button>
            <Paste />
          </div>
        </section>
        <Samples />
        <DatasetList />
      </main>
    </>
  );
}
