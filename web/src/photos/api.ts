import { http, unwrap } from "../api/http";
import type { components } from "../api/schema";
import type { Dataset } from "../api/types";
import { hasPlaces, withRole } from "../lib/roles";

type Schemas = components["schemas"];
export type Photo = Schemas["Photo"];
export type Cover = Schemas["Cover"];
export type Edit = Schemas["Rename"] | Schemas["Merge"] | Schemas["Split"];

const PHOTOS_A_PAGE = 100_000;
const ROWS_A_PAGE = 10_000;

async function allPages<T>(limit: number, load: (offset: number) => Promise<{ total: number; items: T[] }>) {
  const { total, items } = await load(0);
  const rest = Array.from({ length: Math.ceil(total / limit) - 1 }, (_, page) => load((page + 1) * limit));
  return items.concat(...(await Promise.all(rest)).map((page) => page.items));
}

export const photos = {
  ofDataset: (id: string) =>
    allPages(PHOTOS_A_PAGE, (offset) =>
      unwrap(
        http.GET("/api/v1/datasets/{dataset_id}/photos", {
          params: { path: { dataset_id: id }, query: { offset, limit: PHOTOS_A_PAGE } },
        }),
      ),
    ),
  ofJob: (id: string, m?: number) =>
    allPages(PHOTOS_A_PAGE, (offset) =>
      unwrap(
        http.GET("/api/v1/jobs/{job_id}/photos", {
          params: { path: { job_id: id }, query: { m, offset, limit: PHOTOS_A_PAGE } },
        }),
      ),
    ),
  covers: (id: string, m?: number) =>
    unwrap(http.GET("/api/v1/jobs/{job_id}/covers", { params: { path: { job_id: id }, query: { m } } })),
  table: <Row>(id: string, name: string, m?: number) =>
    allPages(ROWS_A_PAGE, (offset) =>
      unwrap(
        http.GET("/api/v1/jobs/{job_id}/tables/{name}", {
          params: { path: { job_id: id, name }, query: { m, offset, limit: ROWS_A_PAGE } },
        }),
      ),
    ) as Promise<Row[]>,
  edit: (id: string, body: Edit) =>
    unwrap(http.POST("/api/v1/jobs/{job_id}/edits", { params: { path: { job_id: id } }, body })),
  /** The places in `files` of those that the dataset lacks. */
  missing: (id: string, files: File[]) =>
    unwrap(
      http.POST("/api/v1/datasets/{dataset_id}/photos/missing", {
        params: { path: { dataset_id: id } },
        body: { files: files.map(({ name, size }) => ({ name, size })) },
      }),
    ).then(({ missing }) => missing),
};

export const pictureUrl = (datasetId: string, photo: string, size: "thumbnail" | "large" = "thumbnail") =>
  `/api/v1/datasets/${datasetId}/photos/${photo}?size=${size}`;

export const albumUrl = (jobId: string, m: number, cluster: number, format: "zip" | "csv") =>
  `/api/v1/jobs/${jobId}/album?m=${m}&cluster=${cluster}&format=${format}`;

export const hasPhotos = (dataset: Dataset) => withRole(dataset, "photo") !== undefined;

/** Photos with neither times nor places can be looked at, but not grouped. */
export const isGalleryOnly = (dataset: Dataset) =>
  hasPhotos(dataset) && !withRole(dataset, "time") && !hasPlaces(dataset);
