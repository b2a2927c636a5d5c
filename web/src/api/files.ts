import { refusal, unreachable } from "./http";
import type { Assigned } from "./types";

export function formOf(files: File[]): FormData {
  const form = new FormData();
  for (const file of files) form.append("files", file);
  return form;
}

async function call(jobId: string, action: string, files?: File[]): Promise<Response> {
  const init = files && { method: "POST", body: formOf(files) };
  const response = await fetch(`/api/v1/jobs/${jobId}/${action}`, init).catch(unreachable);
  if (!response.ok) throw refusal(response.status, await response.json().catch(() => null));
  return response;
}

async function fileIn(response: Response): Promise<File> {
  const header = response.headers.get("Content-Disposition") ?? "";
  const [, encoded, plain = "parvi"] = /filename\*=utf-8''(.+)|filename="(.+)"/i.exec(header) ?? [];
  return new File([await response.blob()], encoded ? decodeURIComponent(encoded) : plain);
}

/** Fetched rather than linked to, so that the page can show the wait and the cause of a refusal. */
export const exported = (jobId: string, m: number, format: string) =>
  call(jobId, `export?m=${m}&format=${format}`).then(fileIn);

export const assigned = (jobId: string, m: number, files: File[]): Promise<Assigned> =>
  call(jobId, `assign?m=${m}`, files).then((response) => response.json());

export const assignedFile = (jobId: string, m: number, files: File[], format: string) =>
  call(jobId, `assign?m=${m}&format=${format}`, files).then(fileIn);
