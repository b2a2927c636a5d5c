import { catalog, datasets } from "../api";
import { useAction, useLoad } from "../lib/async";
import { navigate } from "../lib/router";
import { PhotosArt } from "../photos/PhotosArt";
import { TRACK_ARTS, TrackArt } from "../tracks/TrackArt";
import { Alert } from "../ui/Status";
import { runUrl } from "../workspace/urls";
import { SampleArt } from "./SampleArt";

export function Samples() {
  const samples = useLoad(catalog.samples, []);
  const { busy, error, run } = useAction();
  const open = (name: string) => run(async () => navigate(runUrl((await datasets.fromSample(name)).id)));
  return (
    <section>
      <h2>Try a sample</h2>
      <Alert message={error ?? samples.error} />
      <div class="samples" aria-busy={busy}>
        {samples.data?.map((sample, index) => (
          <button
            key={sample.name}
            type="button"
            class="sample"
            disabled={busy}
            onClick={() => open(sample.name)}
          >
            {sample.kind === "photos" ? (
              <PhotosArt />
            ) : sample.name in TRACK_ARTS ? (
              <TrackArt name={sample.name} />
            ) : (
              <SampleArt kind={sample.kind} variant={index} />
            )}
            <strong>{sample.title}</strong>
            <span class="muted">{sample.description}</span>
          </button>
        ))}
      </div>
    </section>
  );
}
