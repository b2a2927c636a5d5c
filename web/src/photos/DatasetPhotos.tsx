import type { Dataset } from "../api/types";
import { useLoad } from "../lib/async";
import { Pending } from "../ui/Status";
import { photos } from "./api";
import { Gallery } from "./Gallery";
import { Notes } from "./Notes";

/** A dataset's photos, with no job to group them. */
export function DatasetPhotos({ dataset }: { dataset: Dataset }) {
  const loaded = useLoad(() => photos.ofDataset(dataset.id), [dataset.revision]);
  if (!loaded.data) return <Pending title="The photos could not be listed" {...loaded} />;
  return (
    <>
      <Notes dataset={dataset} />
      <Gallery datasetId={dataset.id} title="All photos" photos={loaded.data} />
    </>
  );
}
