import { datasets } from "../api";
import { UNREACHABLE } from "../api/http";
import type { Dataset } from "../api/types";
import { upload } from "../api/upload";
import { messageOf } from "../lib/async";
import { formatCount, plural } from "../lib/format";
import { createPreference } from "../lib/store";
import { photos } from "../photos/api";
import { batchesOf, bytesOf, type Load } from "./batches";

const RETRY_DELAYS_S = [1, 2, 4, 8, 15, 30];
const IMPORT_WAIT_S = 2;
/** Files to ask about at a time, which keeps the question within the server's limit for a JSON body. */
const MOST_ASKED = 2000;

export interface Unfinished {
  datasetId: string;
  name: string;
  /** Tells the same files when they are brought again. */
  signature: string;
  inFolder: boolean;
}

/** The upload that broke off, as JSON. A page cannot keep files over a reload, so the user brings them again. */
export const unfinished = createPreference<string>("upload");
export const parseUnfinished = (text: string | null): Unfinished | undefined =>
  JSON.parse(text ?? "null") ?? undefined;

const signatureOf = ({ name, files }: Load) => `${name}:${files.length}:${bytesOf(files)}`;

/** The dataset that these files were on their way to, unless it has been deleted. */
async function resumable(load: Load): Promise<string | undefined> {
  const earlier = parseUnfinished(unfinished.get());
  if (earlier?.signature !== signatureOf(load)) return undefined;
  return datasets.get(earlier.datasetId).then(
    ({ id }) => id,
    (error) => (messageOf(error) === UNREACHABLE ? Promise.reject(error) : undefined),
  );
}

async function imported(id: string, signal: AbortSignal): Promise<Dataset> {
  for (;;) {
    signal.throwIfAborted();
    const dataset = await datasets.get(id, IMPORT_WAIT_S);
    if (dataset.status !== "importing") return dataset;
  }
}

async function lacking({ id, revision }: Dataset, files: File[]): Promise<File[]> {
  if (revision === null) return files;
  const found: File[] = [];
  for (let first = 0; first < files.length; first += MOST_ASKED) {
    const asked = files.slice(first, first + MOST_ASKED);
    const missing = new Set(await photos.missing(id, asked));
    found.push(...asked.filter((_, at) => missing.has(at)));
  }
  return found;
}

interface Options {
  datasetId?: string;
  signal: AbortSignal;
  onProgress(share: number, detail?: string): void;
}

/** Sends a load into one dataset, batch by batch, and carries on after a lost connection. */
export async function deliver(load: Load, { datasetId, signal, onProgress }: Options): Promise<Dataset> {
  const { name, files, isAlbum } = load;
  const total = bytesOf(files) || 1;
  let [id, left, failures] = [datasetId, files, 0];
  const share = (sending = 0) => (total - bytesOf(left) + sending) / total;
  const tally = () => `${formatCount(files.length - left.length)} of ${plural(files.length, "file")}`;

  async function sendRest(): Promise<Dataset> {
    id ??= await resumable(load);
    let dataset = id && isAlbum ? await imported(id, signal) : undefined;
    if (dataset) left = await lacking(dataset, left);
    const batches = batchesOf(left, isAlbum);
    for (const batch of batches) {
      signal.throwIfAborted();
      const report = (part: number) =>
        onProgress(share(part * bytesOf(batch)), isAlbum ? tally() : undefined);
      dataset = await upload(batch, { datasetId: id, signal, onProgress: report });
      [id, left, failures] = [dataset.id, left.slice(batch.length), 0];
      if (left.length === 0) break;
      const inFolder = files.some((file) => file.name.includes("/"));
      const record: Unfinished = { datasetId: id, name, signature: signatureOf(load), inFolder };
      unfinished.set(JSON.stringify(record));
      // The server named it after the first batch alone.
      if (!datasetId && dataset.name !== name) await datasets.change(id, { name });
      onProgress(share(), tally());
      // The next batch would clear this one's error.
      const { error, revision } = await imported(id, signal);
      if (error && (revision !== null || !isAlbum)) throw new Error(error);
    }
    if (parseUnfinished(unfinished.get())?.datasetId === id) unfinished.set(null);
    return dataset ?? imported(id as string, signal);
  }

  const isLong = isAlbum || files.length > 1 || /\.zip$/i.test(name);
  for (;;) {
    try {
      return await sendRest();
    } catch (error) {
      const delay = RETRY_DELAYS_S[failures++];
      if (!isLong || delay === undefined || messageOf(error) !== UNREACHABLE) throw error;
      onProgress(share(), "The connection was lost. Trying again");
      await new Promise((resolve) => setTimeout(resolve, delay * 1000));
      signal.throwIfAborted();
    }
  }
}
