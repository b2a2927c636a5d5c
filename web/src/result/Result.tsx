import { useMemo, useState } from "preact/hooks";
import type { Dataset, Job } from "../api/types";
import { ClassesLine } from "../compare/ClassesLine";
import { ExportMenu } from "../export/ExportMenu";
import { integerParameter, setQuery, useQuery } from "../lib/router";
import { parseBox } from "../picture/geometry";
import { Routes } from "../tracks/Routes";
import { isTrackJob, SpaceSwitch } from "../tracks/SpaceSwitch";
import { Stays } from "../tracks/Stays";
import { Alert, Failure, Spinner } from "../ui/Status";
import { jobUrl } from "../workspace/urls";
import { Workspace } from "../workspace/Workspace";
import { ClusterList } from "./ClusterList";
import { CountChooser } from "./CountChooser";
import type { Marks } from "./marks";
import { ResultDetails } from "./ResultDetails";
import type { Shown } from "./shown";
import { useFrame } from "./useFrame";
import { Verdict } from "./Verdict";
import { useViews } from "./views";
import "./result.css";

interface Props {
  dataset: Dataset;
  job: Job;
  onChanged(): void;
}

export function Result({ dataset, job, onChanged }: Props) {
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
    // Places and routes are drawn without their fixes, so a closer look needs no more of them.
    isTrackJob(job) ? null : box,
  );
  const [hovered, hover] = useState<number | null>(null);
  const viewsOf = useViews(job);

  if (!frame) {
    const waiting = error ? (
      <Failure title="This view could not be shown" message={error}>
        <a class="button primary" href={jobUrl(job.id)}>
          Open the default view
        </a>
      </Failure>
    ) : (
      <Spinner />
    );
    return (
      <Workspace
        dataset={dataset}
        job={job}
        onChanged={onChanged}
        clusters={error ? undefined : <Spinner />}
        views={[{ name: "picture", title: "Result", content: waiting }]}
      />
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
  const shown: Shown = { dataset, job, frame, marks, box, outline, loading };
  const tracked = { ...shown, error, onChanged, onEdited: refresh };
  if (summary.tables.includes("visits")) return <Stays {...tracked} />;
  if (summary.tables.includes("routes")) return <Routes {...tracked} />;
  const chooseM = (next: number) => setQuery({ m: next === summary.recommended_m ? null : next });

  return (
    <Workspace
      dataset={dataset}
      job={job}
      summary={summary}
      marks={marks}
      onChanged={onChanged}
      views={viewsOf(shown)}
      actions={<ExportMenu {...shown} />}
      clusters={
        <div class="panel">
          <SpaceSwitch dataset={dataset} job={job} />
          <Verdict summary={summary} onChoose={chooseM}>
            <ClassesLine {...shown} />
          </Verdict>
          {summary.curve.length > 1 && (
            <CountChooser summary={summary} m={m ?? summary.m} onChoose={chooseM} />
          )}
          <ClusterList jobId={job.id} summary={summary} marks={marks} onEdited={refresh} />
        </div>
      }
      details={<ResultDetails job={job} summary={summary} />}
    >
      <Alert message={error} />
    </Workspace>
  );
}
