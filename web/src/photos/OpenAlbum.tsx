import type { Job } from "../api/types";
import { setQuery } from "../lib/router";
import { useOpened } from "../result/OpenCluster";
import { Button } from "../ui/Button";
import { Icon } from "../ui/Icon";
import { albumUrl, type Edit, type Photo } from "./api";
import { Gallery } from "./Gallery";
import type { Album, Shelf } from "./useAlbums";

interface Props {
  job: Job;
  shelf: Shelf;
  album: Album;
  splitAt(photo: Photo): (() => void) | undefined;
  onEdit(edit: Edit): void;
}

export function OpenAlbum({ job, shelf: { summary, albums, trips }, album, splitAt, onEdit }: Props) {
  const ref = useOpened<HTMLDivElement>(album);
  const at = albums.indexOf(album);
  const merger = (other: Album | undefined, icon: "left" | "right", text: string) =>
    trips &&
    other && (
      <Button
        kind="quiet"
        icon={icon}
        onClick={() => onEdit({ kind: "merge", key: other.key, into: album.key })}
      >
        {text}
      </Button>
    );
  // Linked to rather than fetched, so that gigabytes of originals go straight to the disk.
  const download = (format: "zip" | "csv", text: string) => (
    <a class="button quiet" href={albumUrl(job.id, summary.m, album.id, format)} download>
      <Icon name="download" />
      {text}
    </a>
  );
  return (
    <div ref={ref} class="open-album">
      <Gallery
        datasetId={job.dataset_id}
        title={album.name}
        photos={album.photos}
        splitAt={splitAt}
        onClose={() => setQuery({ cluster: null })}
      >
        {download("zip", "Zip")}
        {download("csv", "List")}
        {merger(albums[at - 1], "left", "Merge with previous")}
        {merger(albums[at + 1], "right", "Merge with next")}
      </Gallery>
    </div>
  );
}
