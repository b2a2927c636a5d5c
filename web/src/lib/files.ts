/** Some browsers read a download's URL well after the click. */
const KEEP_URL_MS = 60_000;

export function chooseFiles(take: (files: File[]) => void) {
  const input = document.createElement("input");
  input.type = "file";
  input.multiple = true;
  input.onchange = () => input.files?.length && take([...input.files]);
  input.click();
}

export function save(file: File) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_URL_MS);
}
