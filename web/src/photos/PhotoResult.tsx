import { useState } from "preact/hooks";
import { results } from "../api";
import type { Dataset, Job } from "../api/types";
import { ExportMenu } from "../export/ExportMenu";
import { useAction } from "../lib/async";
import { integerParameter, setQuery, useQuery } from "../lib/router";
import type { Marks } from "../result/marks";
import { ResultDetails } from "../result/ResultDetails";
import { parseSpan } from "../timeline/span";
import { isTrackJob } from "../tracks/SpaceSwitch";
import { Button } from "../ui/Button";
import { Alert, Pending, Spinner } from "../ui/Status";
import { Workspace } from "../workspace/Workspace";
import { AlbumList } from "./AlbumList";
import { type Edit, hasPhotos, type Photo, photos } from "./api";
import { Browser } from "./Browser";
import { clockOf } from "./dates";
import { Gallery } from "./Gallery";
import { Grouping } from "./Grouping";
import { Mend } from "./Mend";
import { Notes } from "./Notes";
import { OpenAlbum } from "./OpenAlbum";
import { useAlbums } from "./useAlbums";
import "./photos.css";

export const isOfPhotos = (dataset: Dataset, job: Job) => hasPhotos(dataset) && !isTrackJob(job);

export function PhotoResult(props: { dataset: Dataset; job: Job; onChanged(): void }) {
  const { dataset, job } = props;
  const query = useQuery();
  const m = integerParameter(query, "m") ?? job.outcome?.m;
  const loaded = useAlbums(job.id, m);
  const [hovered, hover] = useState<number | null>(null);
  const editing = useAction();
  const shelf = loaded.data;
  if (!shelf) {
    const content = <Pending title="The photos could not be shown" {...loaded} />;
    const views = [{ name: "picture", title: "Photos", content }];
    return <Workspace {...props} clusters={loaded.error ? undefined : <Spinner />} views={views} />;
  }

  const { summary, albums, albumOf, trips } = shelf;
  const open = albums.find(({ key }) => key === integerParameter(query, "cluster"));
  const marks: Marks = {
    hovered,
    hover,
    selected: open?.key ?? null,
    select(key) {
      const album = albums.find((each) => each.key === key);
      if (!album) return setQuery({ cluster: null });
      const [start, end] = parseSpan(query.get("span")) ?? [-Infinity, Infinity];
      const isInSight = album.photos.some(
        ({ time }) => time && clockOf(time) >= start && clockOf(time) <= end,
      );
      // With no box, the map fits what is open.
      setQuery({ cluster: key, box: null, view: null, ...(!isInSight && { span: null }) });
    },
  };
  const change = (action: () => Promise<unknown>) => editing.run(() => action().then(loaded.refresh));
  const edit = (body: Edit) => change(() => photos.edit(job.id, body));

  function splitAt(photo: Photo) {
    const first = albumOf(photo)?.photos[0];
    if (!trips || !first || first.time === photo.time) return undefined;
    return () => edit({ kind: "split", row_id: photo.row_id });
  }

  const browser = (
    <Browser datasetId={dataset.id} shelf={shelf} marks={marks} open={open}>
      {open && (
        <OpenAlbum key={open.key} job={job} shelf={shelf} album={open} splitAt={splitAt} onEdit={edit} />
      )}
    </Browser>
  );
  const all = (
    <Gallery
      datasetId={dataset.id}
      title="All photos"
      photos={shelf.photos}
      albumOf={albumOf}
      splitAt={splitAt}
    />
  );
  const title = shelf.photos.some(({ lat }) => lat !== null) ? "Map and timeline" : "Timeline";
  return (
    <Workspace
      {...props}
      summary={summary}
      views={[
        { name: "picture", title, content: browser },
        { name: "all", title: "All photos", content: all },
      ]}
      actions={
        <>
          {summary.edits > 0 && (
            <Button icon="undo" disabled={editing.busy} onClick={() => change(() => results.undo(job.id))}>
              <span class="wide-only">Undo</span>
            </Button>
          )}
          <Mend dataset={dataset} job={job} shelf={shelf} />
          <ExportMenu dataset={dataset} job={job} frame={shelf} />
        </>
      }
      clusters={
        <div class="panel">
          <Grouping dataset={dataset} job={job} shelf={shelf} m={m ?? summary.m} />
          <AlbumList
            datasetId={dataset.id}
            shelf={shelf}
            marks={marks}
            onRename={(key, name) => edit({ kind: "rename", key, name })}
          />
        </div>
      }
      details={<ResultDetails job={job} summary={summary} />}
    >
      <Notes dataset={dataset} />
      <Alert message={editing.error ?? loaded.error} />
    </Workspace>
  );
}
