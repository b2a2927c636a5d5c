import type { Column, Dataset } from "../api/types";

export const withRole = ({ columns }: Dataset, wanted: Column["role"]) =>
  columns.find(({ role }) => role === wanted)?.name;

export const hasPlaces = (dataset: Dataset) =>
  withRole(dataset, "latitude") !== undefined && withRole(dataset, "longitude") !== undefined;
