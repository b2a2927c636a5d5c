import type { MethodResponse } from "openapi-fetch";
import type { http } from "./http";
import type { components } from "./schema";

type Schemas = components["schemas"];

export type Agreement = Schemas["Agreement"];
export type Assigned = Schemas["Assigned"];
export type ColumnSummary = Schemas["ColumnSummary"];
export type DatasetChange = Schemas["DatasetChange"];
export type Moves = Schemas["Moves"];
export type Profile = Schemas["Profile"];
export type ProfileColumn = Schemas["ProfileColumn"];
export type Trait = Schemas["Trait"];
export type Basemap = Schemas["Basemap"];
export type Choice = Schemas["Choice"];
export type Cluster = Schemas["Cluster"];
export type Column = Schemas["Column"];
export type CurvePoint = Schemas["CurvePoint"];
export type Dataset = Schemas["Dataset"];
export type Format = Schemas["Format"];
export type Job = MethodResponse<typeof http, "get", "/api/v1/jobs/{job_id}">;
export type JobRequest = Schemas["JobRequest"];
export type Layout = Schemas["Layout"];
export type Sample = Schemas["Sample"];
export type Selection = NonNullable<Job["request"]["selection"]>;
export type Summary = Schemas["Summary"];
export type View = Schemas["View"];

/** What to run on a dataset. All that is left out has a default. */
export type Settings = Omit<JobRequest, "dataset_id">;
export type Outline = "hulls" | "cells";
export type Paging = { offset: number; limit: number };
