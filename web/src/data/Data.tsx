import { useState } from "preact/hooks";
import { datasets } from "../api";
import type { Dataset, Job, Settings, Summary } from "../api/types";
import { send } from "../app/Uploads";
import { useLoad } from "../lib/async";
import { chooseFiles } from "../lib/files";
import { formatCount, plural } from "../lib/format";
import { usePlace } from "../lib/paging";
import { RowsTable } from "../table/RowsTable";
import { Button } from "../ui/Button";
import { Notes } from "../ui/Facts";
import { IconButton } from "../ui/Icon";
import { NameInput } from "../ui/NameInput";
import { Pager } from "../ui/Pager";
import { Alert } from "../ui/Status";
import { following } from "../workspace/rerun";
import { runUrl } from "../workspace/urls";
import { ColumnHead } from "./ColumnHead";
import { isGuess } from "./guesses";
import { Reading } from "./Reading";
import { type Change, type Editing, useChange } from "./useChange";
import "./data.css";

const PAGE_COLUMNS = 30;

function Name({ name, change }: { name: string; change: Change }) {
  const [editing, setEditing] = useState(false);
  function finish(next: string) {
    setEditing(false);
    if (next !== name) change({ name: next });
  }
  return (
    <div class="row data-name">
      {editing ? (
        <NameInput label="Dataset name" name={name} onDone={finish} />
      ) : (
        <h2 class="truncate">{name}</h2>
      )}
      <IconButton icon="pencil" label="Rename the dataset" onClick={() => setEditing(true)} />
    </div>
  );
}

function Report({ dataset: { report, files } }: { dataset: Dataset }) {
  if (!report) return null;
  const { read, kept, skipped, notes } = report;
  const others = notes.filter((note) => !isGuess(note));
  const counts =
    skipped > 0 ? `${formatCount(kept)} of ${plural(read, "row")} kept` : `${plural(kept, "row")} read`;
  return (
    <div class="report">
      <div class="guesses">
        <Notes notes={notes.filter(isGuess)} />
      </div>
      <details open={others.length > 0 && others.length <= 2}>
        <summary>
          Import report: {counts}
          {others.length > 0 && `, ${plural(others.length, "note")}`}
        </summary>
        <Notes notes={[...others, `From ${files.join(", ")}.`]} />
      </details>
    </div>
  );
}

export function Data({ job, summary, ...editing }: Editing & { job?: Job; summary?: Summary }) {
  const { dataset } = editing;
  const { id, columns } = dataset;
  const revision = dataset.revision ?? undefined;
  const { change, busy, error } = useChange(editing);
  const { start, pager } = usePlace(columns.length, PAGE_COLUMNS);
  const shapes = useLoad(
    () => datasets.columns(id, { offset: start, limit: PAGE_COLUMNS, revision }),
    [start, revision],
  );
  const [latitude, longitude] = ["latitude", "longitude"].map((wanted) =>
    columns.find(({ role }) => role === wanted),
  );

  const next = () =>
    runUrl(id, job && summary && ({ ...job.request, ...following(job, summary) } as Settings));
  return (
    <section class="data" aria-label="Data" aria-busy={busy}>
      <div class="stack data-head">
        <div class="row wrap">
          <Name name={dataset.name} change={change} />
          {latitude && longitude && (
            <Button
              icon="swap"
              disabled={busy}
              onClick={() =>
                change({ roles: { [latitude.name]: "longitude", [longitude.name]: "latitude" } })
              }
            >
              Swap latitude and longitude
            </Button>
          )}
          <Button icon="plus" onClick={() => chooseFiles((files) => send(files, { datasetId: id, next }))}>
            Add files
          </Button>
        </div>
        <Reading dataset={dataset} change={change} />
        <Report dataset={dataset} />
        <Alert message={busy ? undefined : (error ?? shapes.error)} />
      </div>
      <RowsTable
        title={
          <>
            <h3>{busy ? "Reading again…" : plural(columns.length, "column")}</h3>
            <Pager {...pager} noun="columns" />
          </>
        }
        columns={columns}
        only={columns.slice(start, start + PAGE_COLUMNS)}
        heading={(column) => (
          <ColumnHead
            column={column}
            summary={shapes.data?.items.find(({ name }) => name === column.name)}
            rows={dataset.rows ?? 1}
            change={change}
          />
        )}
        load={(paging) => datasets.rows(id, { ...paging, revision })}
        inputs={[revision]}
      />
    </section>
  );
}
