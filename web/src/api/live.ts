import { http, unwrap } from "./http";
import type { components } from "./schema";
import type { Paging, Selection } from "./types";

type Schemas = components["schemas"];
export type Extent = Schemas["Extent"];
export type Found = Schemas["Found"];
export type Marker = Schemas["Marker"];
export type Timeline = Schemas["Timeline"];

/** Which rows are asked about: the dataset's as they are now, or with a job those that it clustered. */
export interface Source {
  datasetId: string;
  selection: Partial<Selection>;
  job?: { job_id: string; m: number };
}

const about = <Q>({ datasetId, selection, job }: Source, query: Q) => ({
  params: {
    path: { dataset_id: datasetId },
    query: { ...job, selection: JSON.stringify(selection), ...query },
  },
});

export const live = {
  markers: async (source: Source, query: { bbox: string; zoom: number }) =>
    (await unwrap(http.GET("/api/v1/datasets/{dataset_id}/map", about(source, query)))).features as Marker[],
  extent: (source: Source) =>
    unwrap(http.GET("/api/v1/datasets/{dataset_id}/map/extent", about(source, {}))) as Promise<Extent>,
  members(source: Source, marker: number, paging: Paging) {
    const { path, query } = about(source, paging).params;
    const params = { path: { ...path, cluster_id: marker }, query };
    return unwrap(http.GET("/api/v1/datasets/{dataset_id}/map/clusters/{cluster_id}", { params }));
  },
  timeline: (source: Source, query: { bins: number; column?: string; start?: number; end?: number }) =>
    unwrap(http.GET("/api/v1/datasets/{dataset_id}/timeline", about(source, query))),
  find: (datasetId: string, id: string) =>
    unwrap(
      http.GET("/api/v1/datasets/{dataset_id}/points", {
        params: { path: { dataset_id: datasetId }, query: { id } },
      }),
    ),
};
