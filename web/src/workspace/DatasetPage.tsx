import { useEffect, useState } from "preact/hooks";
import { jobs } from "../api";
import { Unreadable } from "../data/Unreadable";
import { messageOf } from "../lib/async";
import { navigate, setQuery, useQuery } from "../lib/router";
import { hasPhotos, isGalleryOnly } from "../photos/api";
import { DatasetPhotos } from "../photos/DatasetPhotos";
import { Alert, Pending, Progress } from "../ui/Status";
import { jobUrl, parseRun } from "./urls";
import { useDataset } from "./useDataset";
import { Bare, Workspace } from "./Workspace";

export function DatasetPage({ id }: { id: string }) {
  // Adding files from this page brings a `run` parameter, and with it a dataset to read afresh.
  const run = useQuery().get("run");
  const [refused, setRefused] = useState<string>();
  return <Loader key={String(run)} id={id} run={run} refused={refused} onRefused={setRefused} />;
}

interface LoaderProps {
  id: string;
  run: string | null;
  refused?: string;
  onRefused(message: string): void;
}

function Loader({ id, run, refused, onRefused }: LoaderProps) {
  const watched = useDataset(id);
  const dataset = watched.data;
  const ready = dataset?.status === "ready";
  const view = useQuery().get("view");
  const importError = dataset?.error;

  useEffect(() => {
    if (!ready || run === null) return;
    if (dataset && isGalleryOnly(dataset)) return setQuery({ run: null }, { replace: true });
    let wanted = true;
    const start = async () => {
      if (importError) throw new Error(importError);
      return jobs.start({ ...parseRun(run), dataset_id: id });
    };
    // The `run` parameter leaves the history either way, so that Back and reload start nothing.
    start().then(
      (job) =>
        wanted &&
        navigate(jobUrl(job.id) + (view ? `?view=${encodeURIComponent(view)}` : ""), { replace: true }),
      (error) => {
        if (!wanted) return;
        onRefused(messageOf(error));
        setQuery({ run: null }, { replace: true });
      },
    );
    return () => {
      wanted = false;
    };
  }, [id, ready, run, importError, onRefused]);

  if (!dataset) {
    return (
      <Bare>
        <Pending title="The data could not be opened" {...watched} />
      </Bare>
    );
  }
  if (dataset.status === "failed") {
    return (
      <Bare title={dataset.name}>
        <Unreadable dataset={dataset} onChanged={watched.reload} />
      </Bare>
    );
  }
  if (dataset.revision === null || run !== null) {
    return (
      <Bare title={dataset.name}>
        <Progress title="Reading the data">
          <Alert message={watched.error} />
        </Progress>
      </Bare>
    );
  }
  const gallery = { name: "all", title: "All photos", content: <DatasetPhotos dataset={dataset} /> };
  return (
    <Workspace dataset={dataset} onChanged={watched.reload} views={hasPhotos(dataset) ? [gallery] : []}>
      <Alert message={refused === dataset.error ? undefined : refused} />
    </Workspace>
  );
}
