import { useMemo, useState } from "preact/hooks";
import { results } from "../api";
import type { Dataset, Job } from "../api/types";
import { integerParameter, setQuery, useQuery } from "../lib/router";
import { parseBox } from "../picture/geometry";
import { Picture } from "../picture/Picture";
import { Icon } from "../ui/Icon";
import { Alert, Failure, Spinner } from "../ui/Status";
import { jobUrl } from "../workspace/urls";
import { Workspace } from "../workspace/Workspace";
import { ClusterList } from "./ClusterList";
import { ClusterRows } from "./ClusterRows";
import { CountChooser } from "./CountChooser";
import type { Marks } from "./marks";
import { ResultDetails } from "./ResultDetails";
import { useFrame } from "./useFrame";
import { Verdict } from "./Verdict";
import "./result.css";

export function Result({ dataset, job }: { dataset: Dataset; job: Job }) {
  const query = useQuery();
  const m = integerParameter(query, "m") ?? job.outcome?.m;
  const outline = query.get("outline") ?? "hulls";
  const boxText = query.get("box");
  const box = useMemo(() => parseBox(boxText), [boxText]);
  const { frame, error, loading, refresh } = useFrame(
    job.id,
    {
      m,
      x: query.get("x") ?? undefined,
      y: query.get("y") ?? undefined,
      outline: outline === "cells" ? "cells" : "hulls",
    },
    box,
  );
  const [hovered, hover] = useState<number | null>(null);

  if (!frame) {
    return (
      <Workspace dataset={dataset} job={job} clusters={error ? undefined : <Spinner />}>
        {error ? (
          <Failure title="This view could not be shown" message={error}>
            <a class="button primary" href={jobUrl(job.id)}>
              Open the default view
            </a>
          </Failure>
        ) : (
          <Spinner />
        )}
      </Workspace>
    );
  }

  const { summary } = frame;
  const selectedKey = integerParameter(query, "cluster");
  const selected = summary.clusters.find(({ key }) => key === selectedKey);
  const marks: Marks = {
    hovered,
    hover,
    selected: selected?.key ?? null,
    select: (key) => setQuery({ cluster: key }),
  };
  const chooseM = (next: number) => setQuery({ m: next === summary.recommended_m ? null : next });

  return (
    <Workspace
      dataset={dataset}
      job={job}
      actions={
        <a class="button" href={results.exportUrl(job.id, summary.m)} download>
          <Icon name="download" />
          Export CSV
        </a>
      }
      clusters={
        <div class="panel">
          <Verdict summary={summary} onChoose={chooseM} />
          {summary.curve.length > 1 && (
            <CountChooser summary={summary} m={m ?? summary.m} onChoose={chooseM} />
          )}
          <ClusterList jobId={job.id} summary={summary} marks={marks} onEdited={refresh} />
        </div>
      }
      details={<ResultDetails job={job} summary={summary} />}
    >
      <Alert message={error} />
      <Picture job={job} frame={frame} box={box} outline={outline} marks={marks} loading={loading} />
      {selected && <ClusterRows job={job} columns={dataset.columns} frame={frame} cluster={selected} />}
    </Workspace>
  );
}
