import type { Dataset, Job, Summary } from "../api/types";
import type { Box } from "../picture/geometry";
import type { Marks } from "./marks";
import type { Frame } from "./useFrame";

/** A result as it is on show. Every view of a result takes this. */
export interface Shown {
  dataset: Dataset;
  job: Job;
  frame: Frame;
  marks: Marks;
  box: Box | null;
  outline: string;
  /** Whether another frame is on its way. */
  loading: boolean;
}

export const largestFirst = ({ clusters }: Summary) => clusters.toSorted((a, b) => b.size - a.size);
