import { datasets } from "../api";
import { useLoad } from "../lib/async";
import { chooseFiles, chooseFolder } from "../lib/files";
import { plural } from "../lib/format";
import { useStore } from "../lib/store";
import { Button } from "../ui/Button";
import { IconButton } from "../ui/Icon";
import { Banner } from "../ui/Status";
import { parseUnfinished, unfinished } from "./deliver";
import { send, transfer } from "./Uploads";

/** Offers to finish an upload that broke off. */
export function Resume() {
  const stored = parseUnfinished(useStore(unfinished));
  const earlier = useStore(transfer) ? undefined : stored;
  const id = earlier?.datasetId;
  // Found in the list, since it may have been deleted.
  const find = async () =>
    (await datasets.list({ offset: 0, limit: 50 })).items.find((each) => each.id === id);
  const dataset = useLoad(async () => (id ? find() : undefined), [id]).data;
  if (!earlier || !dataset) return null;
  const choose = earlier.inFolder ? chooseFolder : chooseFiles;
  const stopped = `The upload of ${earlier.name} stopped${dataset.rows ? ` after ${plural(dataset.rows, "file")}` : ""}.`;
  return (
    <Banner lines={[`${stopped} Bring the same files again, and only the rest are sent.`]}>
      <Button onClick={() => choose((files) => send(files, { datasetId: id }))}>Finish the upload</Button>
      <IconButton icon="close" label="Leave it unfinished" onClick={() => unfinished.set(null)} />
    </Banner>
  );
}
