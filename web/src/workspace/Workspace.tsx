import { type ComponentChildren, Fragment } from "preact";
import type { Dataset, Job, Summary } from "../api/types";
import { Header } from "../app/Header";
import { Data } from "../data/Data";
import { plural } from "../lib/format";
import { hasPlaces, withRole } from "../lib/roles";
import { setQuery, useQuery } from "../lib/router";
import { Live } from "../live/Live";
import type { Marks } from "../result/marks";
import { SettingsForm } from "../settings/SettingsForm";
import { Segmented } from "../ui/Segmented";
import { Doubts, Outdated } from "./Banners";
import { JobList } from "./JobList";
import { type View, ViewTabs } from "./ViewTabs";
import "./workspace.css";

interface Props {
  dataset: Dataset;
  job?: Job;
  summary?: Summary;
  marks?: Marks;
  /** What the stage can show, the default first. The data come after them. */
  views: View[];
  /** The dataset is to be fetched again. */
  onChanged(): void;
  /** For the header. */
  actions?: ComponentChildren;
  /** The first panel, once there is a result. */
  clusters?: ComponentChildren;
  details?: ComponentChildren;
  /** Goes above the view. */
  children?: ComponentChildren;
}

const TITLES = { clusters: "Clusters", settings: "Settings", details: "Details", runs: "Runs" };
type Panel = keyof typeof TITLES;

/** The frame around a dataset and its jobs: a header, a side panel, and a stage with one view on show. */
export function Workspace({
  dataset,
  job,
  summary,
  marks,
  views,
  onChanged,
  actions,
  clusters,
  details,
  children,
}: Props) {
  const query = useQuery();
  const data: View = {
    name: "data",
    title: "Data",
    content: <Data dataset={dataset} job={job} summary={summary} onChanged={onChanged} />,
  };
  const live: View = {
    name: "live",
    title: "Live map",
    content: <Live dataset={dataset} job={job} summary={summary} marks={marks} onChanged={onChanged} />,
  };
  // A finished run's rows cannot be shown before its result has come.
  const canMap =
    hasPlaces(dataset) && !withRole(dataset, "photo") && (job?.status !== "done" || summary !== undefined);
  const all = [...views.slice(0, 1), ...(canMap ? [live] : []), ...views.slice(1), data];
  const view = all.find(({ name }) => name === query.get("view")) ?? all[0] ?? data;
  const titles = clusters ? TITLES : { settings: TITLES.settings, runs: TITLES.runs };
  const first: Panel = clusters ? "clusters" : "settings";
  const asked = query.get("panel") ?? "";
  const panel = Object.hasOwn(titles, asked) ? (asked as Panel) : first;
  return (
    <>
      <Header title={dataset.name} subtitle={plural(dataset.rows ?? 0, "row")}>
        {actions}
      </Header>
      <div class="workspace">
        <aside class="side">
          <Segmented<Panel>
            label="Panel"
            options={titles}
            value={panel}
            onChange={(next) => setQuery({ panel: next === first ? null : next })}
          />
          {panel === "clusters" && clusters}
          {/* Only hidden, so that a look at another panel loses nothing that was typed. */}
          <SettingsForm dataset={dataset} job={job} summary={summary} hidden={panel !== "settings"} />
          {panel === "details" && <div class="panel">{details}</div>}
          {panel === "runs" && (
            <div class="panel">
              <JobList datasetId={dataset.id} limit={12} current={job} empty="No runs on these data yet." />
            </div>
          )}
        </aside>
        <main class="stage">
          {all.length > 1 && <ViewTabs views={all} current={view} />}
          {job && job.revision !== dataset.revision && (
            <Outdated dataset={dataset} job={job} summary={summary} />
          )}
          {view !== data && <Doubts dataset={dataset} />}
          {children}
          <Fragment key={view.name}>{view.content}</Fragment>
        </main>
      </div>
    </>
  );
}

/** The frame for when there is no dataset to show yet. */
export function Bare({ title, children }: { title?: string; children: ComponentChildren }) {
  return (
    <>
      <Header title={title} />
      <main class="fill">{children}</main>
    </>
  );
}
