import { datasets } from "../api";
import type { Dataset, DatasetChange, Settings } from "../api/types";
import { send, useDropTarget } from "../app/Uploads";
import { chooseFiles } from "../lib/files";
import { plural } from "../lib/format";
import type { Shown } from "../result/shown";
import { Answer } from "../ui/Answer";
import { Button } from "../ui/Button";
import { DropZone } from "../ui/DropZone";
import { following } from "../workspace/rerun";
import { runUrl } from "../workspace/urls";
import { Scored } from "./Scored";
import "./newdata.css";

/** Gives a new dataset the choices that the user made about reading an earlier one. */
async function readLike(earlier: Dataset, fresh: Dataset) {
  const { types = {}, roles = {}, sheet: _, ...reading } = earlier.options;
  const settled = Object.entries(reading).filter(([, value]) => value !== null);
  if (settled.length + Object.keys({ ...types, ...roles }).length === 0) return;
  let dataset = fresh;
  while (dataset.status === "importing") dataset = await datasets.get(fresh.id, 2);
  const names = new Set(dataset.columns.map(({ name }) => name));
  const shared = (choices: object) =>
    Object.fromEntries(Object.entries(choices).filter(([name]) => names.has(name)));
  const change: DatasetChange = {
    ...Object.fromEntries(settled),
    types: shared(types),
    roles: shared(roles),
  };
  await datasets.change(fresh.id, change);
}

export function NewData({
  files,
  onFiles,
  ...shown
}: Shown & { files: File[]; onFiles(files: File[]): void }) {
  const { dataset, job, frame } = shown;
  useDropTarget("Drop to score", onFiles);

  function update(datasetId?: string) {
    // Newer rows would fall outside the run's period.
    const selection = { ...job.request.selection, time: null };
    const settings = { ...following(job, frame.summary), seed: job.request.seed, selection } as Settings;
    async function next(uploaded: Dataset) {
      if (!datasetId) await readLike(dataset, uploaded);
      return `${runUrl(uploaded.id, settings)}&view=changes`;
    }
    const take = (chosen: File[]) => send(chosen, { datasetId, next });
    if (files.length > 0) take(files);
    else chooseFiles(take);
  }

  return (
    <div class="new-data">
      {files.length > 0 ? (
        <Scored {...shown} files={files} onClear={() => onFiles([])} />
      ) : (
        <>
          <Answer
            title="Score a file"
            detail={`Each of its rows goes to one of these ${plural(frame.summary.m, "cluster")}, which stay as they are.`}
          />
          <div class="answer-body">
            <DropZone title="Drop a file to score" onFiles={onFiles}>
              <span class="muted">It needs the columns that the clusters were made by. It is not kept.</span>
            </DropZone>
          </div>
        </>
      )}
      <Answer
        title={files.length > 0 ? "Update with this file" : "Update with newer data"}
        detail="The clusters adjust to the new rows and keep their names and colours, and you see which rows moved. This result stays as it is."
      >
        <Button onClick={() => update()}>Use in place of these rows</Button>
        <Button onClick={() => update(dataset.id)}>Add to these rows</Button>
      </Answer>
    </div>
  );
}
