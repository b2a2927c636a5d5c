import { useMemo, useState } from "preact/hooks";
import { live, type Source } from "../api/live";
import type { Cluster, Dataset, Job, Selection, Settings, Summary } from "../api/types";
import { useLoad } from "../lib/async";
import { withRole } from "../lib/roles";
import { setQuery, useQuery } from "../lib/router";
import { Streets } from "../map/Streets";
import { type Box, formatBox, parseBox } from "../picture/geometry";
import type { Marks } from "../result/marks";
import { nameOf } from "../settings/choices";
import { Checkbox } from "../settings/Field";
import { describeCondition, describeSelection } from "../settings/selection";
import { TimeFilter } from "../timeline/TimeFilter";
import { type Timed, useWhole } from "../timeline/useBins";
import { Button } from "../ui/Button";
import { Chip } from "../ui/Chip";
import { Segmented } from "../ui/Segmented";
import { Alert, Notice, Spinner } from "../ui/Status";
import { RunButton } from "../workspace/RunButton";
import { FoundCard } from "./Cards";
import { describeCounts } from "./describe";
import { FilterMenu } from "./FilterMenu";
import { clearFilter, filterOf, selectionOf, setCondition, setPeriod } from "./filter";
import { useFind } from "./useFind";
import { useFollow } from "./useFollow";
import "./live.css";

interface Props {
  dataset: Dataset;
  job?: Job;
  summary?: Summary;
  marks?: Marks;
  onChanged(): void;
}

const NO_CLUSTERS: Cluster[] = [];
const onMove = (box: Box | null) => setQuery({ area: box && formatBox(box) }, { replace: true });

/** A run on the rows on show: by the open run's settings if it is by location, and within its rows if they are shown. */
function settingsFor(selection: Partial<Selection>, job: Job | undefined, withinJob: boolean): Settings {
  const earlier = withinJob ? job?.request.selection : undefined;
  return {
    ...(job && nameOf(job.request.space, "space") === "location" ? job.request : { space: "location" }),
    selection: { ...earlier, ...selection, where: { ...earlier?.where, ...selection.where } },
  } as Settings;
}

/** The dataset's points as markers with counts: as they are now, or as the open run clustered them. */
export function Live({ dataset, job, summary, marks, onChanged }: Props) {
  const query = useQuery();
  const run = job && summary && query.get("source") !== "now" ? { job, summary } : undefined;
  const clusters = run?.summary.clusters ?? NO_CLUSTERS;
  const revision = run ? run.job.revision : dataset.revision;
  const shownMarks = run && marks;
  const unfollowed = useFollow(dataset, onChanged);
  const find = useFind(dataset);
  const [canMap, setCanMap] = useState(true);
  const area = query.get("area");
  const box = useMemo(() => parseBox(area), [area]);

  const filter = filterOf(query);
  const { where, period, latest } = filter;
  const column = withRole(dataset, "time");
  const rows = { datasetId: dataset.id, job: run && { job_id: run.job.id, m: run.summary.m } };
  const timed: Timed = { source: { ...rows, selection: { where } }, column, clusters, revision };
  const times = useWhole(timed);
  const selection = selectionOf(filter, times.data?.isUtc ?? false);
  const source: Source = { ...rows, selection };
  // A period has no meaning until it is known whether the times are instants.
  const isKnown = !period || !column || times.data !== undefined || times.error !== undefined;
  const extent = useLoad(
    async () => (isKnown ? live.extent(source) : undefined),
    [source, revision, isKnown],
  );
  // MapLibre is most of the page's code, so it is fetched only for a map.
  const code = useLoad(() => import("./LiveMap"), []);

  const isFiltered = describeSelection(selection as Selection).length > 0;
  const ranOnLatest = run?.job.request.selection?.per === "latest";
  const { points, entities, bounds = null } = extent.data ?? {};
  const { found } = find;
  const problem = code.error ?? extent.error ?? unfollowed ?? find.error;
  return (
    <section class="live" aria-label="Live map">
      <header>
        <div class="live-counts">
          <h2>{points === undefined ? "Counting…" : describeCounts(points, entities)}</h2>
          <p class={run || unfollowed ? "hint" : "hint following"}>
            {run
              ? "As they were when this run clustered them"
              : "As they are now. Changes show by themselves"}
          </p>
        </div>
        {summary && (
          <Segmented
            label="Rows on the map"
            options={{ run: "This run", now: "Now" }}
            value={run ? "run" : "now"}
            onChange={(next) => setQuery({ source: next === "run" ? null : next })}
          />
        )}
        {column && withRole(dataset, "entity") && !ranOnLatest && (
          <Checkbox checked={latest} onChange={(on) => setQuery({ per: on ? "latest" : null })}>
            Last location only
          </Checkbox>
        )}
        <div class="row">
          {find.box}
          <FilterMenu dataset={dataset} where={where} />
        </div>
      </header>
      <div class="picture map">
        <div class="toolbar">
          {canMap && <Streets />}
          {Object.entries(where).map(([name, condition]) => (
            <Chip
              key={name}
              text={describeCondition(name, condition)}
              label={`Clear the filter on ${name}`}
              onRemove={() => setCondition(where, name)}
            />
          ))}
          {isFiltered && Boolean(points) && (
            <RunButton
              dataset={dataset}
              settings={settingsFor(selection, job, run !== undefined)}
              view="live"
            >
              Cluster these rows
            </RunButton>
          )}
        </div>
        <div class="surface" data-snapshot={run ? "legend" : ""}>
          {!canMap ? (
            <Notice title="No map: this browser has no WebGL" />
          ) : code.data && extent.data ? (
            <code.data.LiveMap
              {...{ source, revision, clusters, bounds, box, onMove }}
              columns={dataset.columns}
              marks={shownMarks}
              spot={find.spot}
              onUnavailable={() => setCanMap(false)}
            >
              {found && (
                <FoundCard
                  found={found}
                  onOnly={() => {
                    setCondition(where, found.key, [String(found.row[found.key])]);
                    setQuery({ per: null }, { replace: true });
                  }}
                  onClose={() => setQuery({ find: null })}
                />
              )}
            </code.data.LiveMap>
          ) : (
            !problem && <Spinner />
          )}
          {(points === 0 || (extent.error && isFiltered)) && (
            <div class="row floating live-empty" role="status">
              {points === 0 && (isFiltered ? "No rows match." : "No row has a place yet.")}
              {isFiltered && <Button onClick={clearFilter}>Clear the filters</Button>}
            </div>
          )}
          <Alert message={problem} />
        </div>
      </div>
      {column && (
        <TimeFilter timed={timed} extent={times} marks={shownMarks} period={period} onPeriod={setPeriod} />
      )}
    </section>
  );
}
