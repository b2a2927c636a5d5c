/** Some browsers read a download's URL well after the click. */
const KEEP_URL_MS = 60_000;

/** The server matches photos to their sidecars by folder, so a file's name carries its path. */
const withPath = (file: File, path: string) =>
  path && path !== file.name ? new File([file], path, { type: file.type }) : file;

/** It sets no `accept`: with one, Android offers its photo picker, which strips the places from photos. */
function choose(take: (files: File[]) => void, webkitdirectory: boolean) {
  const input = Object.assign(document.createElement("input"), {
    type: "file",
    multiple: true,
    webkitdirectory,
    hidden: true,
  });
  // Safari forgets an input that is not in the document before the user has chosen.
  document.querySelector("body > input")?.remove();
  document.body.append(input);
  input.onchange = () =>
    input.files?.length && take([...input.files].map((file) => withPath(file, file.webkitRelativePath)));
  input.click();
}

export const chooseFiles = (take: (files: File[]) => void) => choose(take, false);
export const chooseFolder = (take: (files: File[]) => void) => choose(take, true);

async function filesIn(entry: FileSystemEntry): Promise<File[]> {
  if (entry.isFile) {
    const file = await new Promise<File>((...settle) => (entry as FileSystemFileEntry).file(...settle));
    return [withPath(file, entry.fullPath.slice(1))];
  }
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: File[][] = [];
  // A folder is listed a hundred entries at a time.
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((...settle) => reader.readEntries(...settle));
    if (entries.length === 0) return found.flat();
    found.push(...(await Promise.all(entries.map(filesIn))));
  }
}

/** With all that is in dropped folders. It must be called during the drop, after which the items are gone. */
export async function droppedFiles({ items, files }: DataTransfer): Promise<File[]> {
  const entries = [...items].map((item) => item.webkitGetAsEntry()).filter((entry) => entry !== null);
  if (!entries.some((entry) => entry.isDirectory)) return [...files];
  return (await Promise.all(entries.map(filesIn))).flat();
}

export function save(file: File) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MS);
}
