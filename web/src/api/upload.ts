import { formOf } from "./files";
import { refusal, UNREACHABLE } from "./http";
import type { Dataset } from "./types";

interface Options {
  /** Adds the files to this dataset instead of making a new one. */
  datasetId?: string;
  onProgress(share: number): void;
  signal: AbortSignal;
}

/** Uses XMLHttpRequest because fetch does not report how much has been sent. */
export function upload(files: File[], { datasetId, onProgress, signal }: Options): Promise<Dataset> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", datasetId ? `/api/v1/datasets/${datasetId}/files` : "/api/v1/datasets");
    request.responseType = "json";
    request.upload.onprogress = (event) => onProgress(event.loaded / event.total);
    request.onload = () =>
      request.status < 300 ? resolve(request.response) : reject(refusal(request.status, request.response));
    request.onerror = () => reject(new Error(UNREACHABLE));
    request.onabort = () => reject(signal.reason);
    signal.addEventListener("abort", () => request.abort());
    request.send(formOf(files));
  });
}
