import { useEffect, useState } from "preact/hooks";
import { datasets, jobs } from "../api";
import type { Dataset } from "../api/types";
import { chooseFiles } from "../app/Uploads";
import { messageOf, useWatch } from "../lib/async";
import { navigate, setQuery, useQuery } from "../lib/router";
import { RowsTable } from "../table/RowsTable";
import { Alert, Failure, Pending, Progress } from "../ui/Status";
import { jobUrl, parseRun } from "./urls";
import { Bare, Workspace } from "./Workspace";

const isImporting = (dataset: Dataset) => dataset.status === "importing";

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
  const watched = useWatch((wait) => datasets.get(id, wait ? 2 : 0), isImporting, id);
  const dataset = watched.data;
  const ready = dataset?.status === "ready";
  const importError = dataset?.error;

  useEffect(() => {
    if (!ready || run === null) return;
    let wanted = true;
    const start = async () => {
      if (importError) throw new Error(importError);
      return jobs.start({ ...parseRun(run), dataset_id: id });
    };
    // The `run` parameter leaves the history either way, so that Back and reload start nothing.
    start().then(
      (job) => wanted && navigate(jobUrl(job.id), { replace: true }),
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
        <Failure title="This file could not be read" message={dataset.error}>
          <button type="button" class="button primary" onClick={() => chooseFiles()}>
            Choose another file
          </button>
        </Failure>
      </Bare>
    );
  }
  if (isImporting(dataset) || run !== null) {
    return (
      <Bare title={dataset.name}>
        <Progress title="Reading the data">
          <Alert message={watched.error} />
        </Progress>
      </Bare>
    );
  }
  return (
    <Workspace dataset={dataset}>
      <Alert message={refused ?? dataset.error} />
      <RowsTable
        title={<h2>The data</h2>}
        columns={dataset.columns}
        load={(paging) => datasets.rows(id, paging)}
        inputs={[dataset.revision]}
      />
    </Workspace>
  );
}
