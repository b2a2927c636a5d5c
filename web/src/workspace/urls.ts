import type { Settings } from "../api/types";

export const datasetUrl = (id: string) => `/datasets/${id}`;
export const jobUrl = (id: string) => `/jobs/${id}`;

/** The dataset's page, told to cluster it as soon as it has been read. */
export function runUrl(id: string, settings?: Settings): string {
  return `${datasetUrl(id)}?run${settings ? `=${encodeURIComponent(JSON.stringify(settings))}` : ""}`;
}

/** The settings in a `run` parameter: nothing for the defaults, or a job request as JSON. */
export function parseRun(text: string): Settings {
  try {
    return text ? JSON.parse(text) : {};
  } catch {
    throw new Error("The link's run parameter is not valid JSON. Correct it, or choose the settings here.");
  }
}
