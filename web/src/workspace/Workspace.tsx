import type { ComponentChildren } from "preact";
import type { Dataset, Job } from "../api/types";
import { Header } from "../app/Header";
import { plural } from "../lib/format";
import { setQuery, useQuery } from "../lib/router";
import { SettingsForm } from "../settings/SettingsForm";
import { Segmented } from "../ui/Segmented";
import { DatasetDetails } from "./DatasetDetails";
import { JobList } from "./JobList";
import "./workspace.css";

interface Props {
  dataset: Dataset;
  job?: Job;
  /** For the header. */
  actions?: ComponentChildren;
  /** The first panel, once there is a result. */
  clusters?: ComponentChildren;
  /** Goes above the dataset's own details. */
  details?: ComponentChildren;
  children: ComponentChildren;
}

const TITLES = { clusters: "Clusters", settings: "Settings", details: "Details", runs: "Runs" };
type Panel = keyof typeof TITLES;

/** The frame around a dataset and its jobs: a header, a side panel, and the stage that `children` fill. */
export function Workspace({ dataset, job, actions, clusters, details, children }: Props) {
  const { clusters: _, ...withoutResult } = TITLES;
  const titles = clusters ? TITLES : withoutResult;
  const first: Panel = clusters ? "clusters" : "settings";
  const asked = useQuery().get("panel") ?? "";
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
          <SettingsForm dataset={dataset} job={job} hidden={panel !== "settings"} />
          {panel === "details" && (
            <div class="panel">
              {details}
              <DatasetDetails dataset={dataset} />
            </div>
          )}
          {panel === "runs" && (
            <div class="panel">
              <JobList datasetId={dataset.id} limit={12} current={job} empty="No runs on these data yet." />
            </div>
          )}
        </aside>
        <main class="stage">{children}</main>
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
