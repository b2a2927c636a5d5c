import { cached } from "../lib/async";
import { http, unwrap } from "./http";
import type { Agreement, DatasetChange, JobRequest, Outline, Paging, View } from "./types";

export interface ViewQuery {
  m?: number;
  x?: string;
  y?: string;
  outline: Outline;
  bbox?: string;
}

const ofDataset = <Q>(id: string, query: Q) => ({ params: { path: { dataset_id: id }, query } });
const ofJob = <Q>(id: string, query: Q) => ({ params: { path: { job_id: id }, query } });

export const session = {
  open: (key: string) => unwrap(http.POST("/api/v1/session", { body: { key } })),
  close: () => unwrap(http.DELETE("/api/v1/session")),
};

export const catalog = {
  methods: cached(() => unwrap(http.GET("/api/v1/methods"))),
  spaces: cached(() => unwrap(http.GET("/api/v1/spaces"))),
  formats: cached(() => unwrap(http.GET("/api/v1/formats"))),
  samples: cached(() => unwrap(http.GET("/api/v1/samples"))),
};

export const geography = {
  basemap: cached(() => unwrap(http.GET("/api/v1/basemap"))),
  towns: (bbox: string, limit: number) =>
    unwrap(http.GET("/api/v1/towns", { params: { query: { bbox, limit } } })),
};

export const datasets = {
  list: (query: Paging) => unwrap(http.GET("/api/v1/datasets", { params: { query } })),
  get: (id: string, wait = 0) => unwrap(http.GET("/api/v1/datasets/{dataset_id}", ofDataset(id, { wait }))),
  fromSample: (name: string) => unwrap(http.POST("/api/v1/samples/{name}", { params: { path: { name } } })),
  rows: (id: string, query: Paging & { revision?: number }) =>
    unwrap(http.GET("/api/v1/datasets/{dataset_id}/rows", ofDataset(id, query))),
  columns: (id: string, query: Paging & { revision?: number }) =>
    unwrap(http.GET("/api/v1/datasets/{dataset_id}/columns", ofDataset(id, query))),
  change: (id: string, body: DatasetChange) =>
    unwrap(http.PATCH("/api/v1/datasets/{dataset_id}", { ...ofDataset(id, { wait: 1 }), body })),
  delete: (id: string) => unwrap(http.DELETE("/api/v1/datasets/{dataset_id}", ofDataset(id, undefined))),
};

export const jobs = {
  list: (query: Paging & { dataset_id: string }) => unwrap(http.GET("/api/v1/jobs", { params: { query } })),
  get: (id: string, wait = 0) => unwrap(http.GET("/api/v1/jobs/{job_id}", ofJob(id, { wait }))),
  start: (body: JobRequest) => unwrap(http.POST("/api/v1/jobs", { body })),
  cancel: (id: string) => unwrap(http.POST("/api/v1/jobs/{job_id}/cancel", ofJob(id, undefined))),
  delete: (id: string) => unwrap(http.DELETE("/api/v1/jobs/{job_id}", ofJob(id, undefined))),
};

export const results = {
  summary: (id: string, m?: number) => unwrap(http.GET("/api/v1/jobs/{job_id}/result", ofJob(id, { m }))),
  // openapi-fetch widens tuples to arrays.
  view: (id: string, query: ViewQuery) =>
    unwrap(http.GET("/api/v1/jobs/{job_id}/view", ofJob(id, query))) as Promise<View>,
  rows: (id: string, query: Paging & { m: number; cluster: number }) =>
    unwrap(http.GET("/api/v1/jobs/{job_id}/rows", ofJob(id, query))),
  table: (id: string, name: string, query: Paging & { where: string }) =>
    unwrap(
      http.GET("/api/v1/jobs/{job_id}/tables/{name}", { params: { path: { job_id: id, name }, query } }),
    ),
  rename: (id: string, key: number, name: string) =>
    unwrap(
      http.POST("/api/v1/jobs/{job_id}/edits", {
        ...ofJob(id, undefined),
        body: { kind: "rename", key, name },
      }),
    ),
  undo: (id: string) => unwrap(http.DELETE("/api/v1/jobs/{job_id}/edits/last", ofJob(id, undefined))),
};

type AtM = { m: number };
type InPicture = AtM & { x?: string; y?: string };

const CACHED_ANSWERS = 20;
/** For the answers that are slow to work out, and that hold no names, so that no edit outdates them. */
const lasting = <T>(load: (id: string, m: number) => Promise<T>) => cached(load, CACHED_ANSWERS);

export const answers = {
  profile: lasting((id, m) => unwrap(http.GET("/api/v1/jobs/{job_id}/profile", ofJob(id, { m })))),
  stability: lasting((id, m) => unwrap(http.GET("/api/v1/jobs/{job_id}/stability", ofJob(id, { m })))),
  columns: lasting((id, m) => unwrap(http.GET("/api/v1/jobs/{job_id}/columns", ofJob(id, { m })))),
  outliers: (id: string, query: Paging & AtM) =>
    unwrap(http.GET("/api/v1/jobs/{job_id}/outliers", ofJob(id, query))),
  moves: (id: string, query: Paging & AtM) =>
    unwrap(http.GET("/api/v1/jobs/{job_id}/moves", ofJob(id, query))),
  classes: (id: string, query: InPicture & { column: string }) =>
    unwrap(http.GET("/api/v1/jobs/{job_id}/classes", ofJob(id, query))) as Promise<Agreement>,
  compare: (id: string, other: string, query: InPicture) =>
    unwrap(
      http.GET("/api/v1/jobs/{job_id}/compare/{other_id}", {
        params: { path: { job_id: id, other_id: other }, query },
      }),
    ) as Promise<Agreement>,
};
