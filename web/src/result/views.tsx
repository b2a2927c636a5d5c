import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { jobs } from "../api";
import type { Job } from "../api/types";
import { Changes } from "../changes/Changes";
import { KeyColumns } from "../columns/KeyColumns";
import { Compare } from "../compare/Compare";
import { useLoad } from "../lib/async";
import { NewData } from "../newdata/NewData";
import { Outliers } from "../outliers/Outliers";
import { Picture } from "../picture/Picture";
import { HeatMap } from "../profile/HeatMap";
import { nameOf } from "../settings/choices";
import { TimePicture } from "../timeline/TimePicture";
import type { View } from "../workspace/ViewTabs";
import { OpenCluster } from "./OpenCluster";
import type { Shown } from "./shown";

/** Whether the job carries on from one on other data. After a mere change of settings, Compare says more. */
function useIsUpdate({ previous_job_id: id, dataset_id: datasetId, revision }: Job): boolean {
  const previous = useLoad(async () => (id ? jobs.get(id) : undefined), [id]).data;
  return previous !== undefined && (previous.dataset_id !== datasetId || previous.revision !== revision);
}

/** The views of a result, in the order of their tabs. A new view needs only a line here. */
export function useViews(job: Job): (shown: Shown) => View[] {
  const isUpdate = useIsUpdate(job);
  // Kept here, so that a look at another view does not lose the scored file.
  const [files, setFiles] = useState<File[]>([]);

  return (shown) => {
    const view = (name: string, title: string, content: ComponentChildren) => ({ name, title, content });
    const withCluster = (content: ComponentChildren) => (
      <>
        {content}
        <OpenCluster {...shown} />
      </>
    );
    const isMap = shown.frame.summary.layout.kind === "map";
    const byColumns = nameOf(job.request.space, "space") === "columns";
    return [
      nameOf(job.request.space, "space") === "time"
        ? view("picture", "Timeline", withCluster(<TimePicture {...shown} />))
        : view("picture", isMap ? "Map" : "Plot", withCluster(<Picture {...shown} />)),
      view("profile", "Profile", withCluster(<HeatMap {...shown} />)),
      byColumns && view("columns", "Key columns", <KeyColumns {...shown} />),
      view("outliers", "Outliers", <Outliers {...shown} />),
      view("compare", "Compare", <Compare {...shown} />),
      isUpdate && view("changes", "Changes", <Changes {...shown} />),
      view("new", "Score and update", <NewData {...shown} files={files} onFiles={setFiles} />),
    ].filter((each) => each !== false);
  };
}
