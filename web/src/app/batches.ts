import { plural } from "../lib/format";

const PHOTO = /\.(jpe?g|mpo|hei[cf]|hif|png|webp)$/i;
const TABLE = /\.([ct]sv|xlsx?|ods|parquet|shp|gpkg|geojson|arff|npy)$/i;
const VIDEO = /\.(mp4|m4v|mov|avi|mkv|webm|3gp|mpe?g|m2?ts|wmv|mp)$/i;
const HIDDEN = /(^|\/)(\.|__MACOSX\/)/;

/** The server's limit for one request. */
const MOST_FILES = 1000;
const MOST_PHOTOS = 200;
const MOST_PHOTO_BYTES = 200e6;

/** What to send of the files that a user brought. */
export interface Load {
  name: string;
  /** Photos come first, since the server knows sidecars for what they are only once it has a photo. */
  files: File[];
  isAlbum: boolean;
  /** A sentence about the rest, if there are any. */
  leftOut?: string;
}

export const bytesOf = (files: File[]) => files.reduce((sum, { size }) => sum + size, 0);
const matching = (files: File[], pattern: RegExp) => files.filter(({ name }) => pattern.test(name));
const without = (files: File[], pattern: RegExp) => files.filter(({ name }) => !pattern.test(name));

function nameOf(files: File[], photos: number): string {
  const first = files[0]?.name ?? "The folder";
  const [folder = first] = first.split("/");
  if (files.length <= 1 || files.every(({ name }) => name.startsWith(`${folder}/`))) return folder;
  return photos ? plural(photos, "photo") : plural(files.length, "file");
}

export function loadOf(all: File[]): Load {
  const visible = all.length > 1 ? without(all, HIDDEN) : all;
  const photos = matching(visible, PHOTO).sort((a, b) => (a.name < b.name ? -1 : 1));
  const tables = matching(visible, TABLE).length;
  // A table may come with its figures, and photos with a list of them.
  const isAlbum = tables ? without(photos, /\.png$/i).length > tables : photos.length > 0;
  const files = isAlbum ? [...photos, ...without(without(visible, PHOTO), VIDEO)] : visible;
  const counts = { video: visible.length - files.length, "hidden file": all.length - visible.length };
  const parts = Object.entries(counts).flatMap(([noun, count]) => (count ? [plural(count, noun)] : []));
  return {
    name: nameOf(files, isAlbum ? photos.length : 0),
    files,
    isAlbum,
    leftOut: parts.length ? `Left out ${parts.join(" and ")}.` : undefined,
  };
}

/** Photos go in small batches, so that a break loses little. Other files may need each other, as a Shapefile's do. */
export function batchesOf(files: File[], isAlbum: boolean): File[][] {
  const batches: File[][] = [];
  let bytes = 0;
  for (const file of files) {
    const last = batches.at(-1);
    bytes += file.size;
    const most = isAlbum && PHOTO.test(file.name) ? MOST_PHOTOS : MOST_FILES;
    if (last && last.length < most && (!isAlbum || bytes <= MOST_PHOTO_BYTES)) {
      last.push(file);
    } else {
      batches.push([file]);
      bytes = file.size;
    }
  }
  return batches;
}
