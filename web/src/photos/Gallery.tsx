import type { ComponentChildren } from "preact";
import { plural } from "../lib/format";
import { integerParameter, setQuery, useQuery } from "../lib/router";
import { Button } from "../ui/Button";
import { Icon, IconButton } from "../ui/Icon";
import { type Photo, pictureUrl } from "./api";
import { formatDays, formatTaken } from "./dates";
import { Grid } from "./Grid";
import { Slideshow } from "./Slideshow";
import type { Album } from "./useAlbums";
import "./gallery.css";

interface Props {
  datasetId: string;
  title: string;
  photos: Photo[];
  /** Where the photos are of several. */
  albumOf?(photo: Photo): Album | undefined;
  /** What starts a new event at a photo, if one can start there. */
  splitAt?(photo: Photo): (() => void) | undefined;
  onClose?(): void;
  /** More buttons. */
  children?: ComponentChildren;
}

export function Gallery({ datasetId, title, photos, albumOf, splitAt, onClose, children }: Props) {
  const wanted = integerParameter(useQuery(), "photo");
  const at = wanted === undefined ? -1 : photos.findIndex((photo) => photo.row_id === wanted);
  const days = formatDays(photos[0]?.time ?? null, photos.findLast(({ time }) => time)?.time ?? null);
  const open = (photo?: Photo) => setQuery({ photo: photo?.row_id ?? null });

  function tile(photo: Photo, isRushing: boolean) {
    const split = splitAt?.(photo);
    const label = `${photo.file}, ${formatTaken(photo.time)}`;
    return (
      <>
        <button
          type="button"
          class="photo-tile"
          aria-label={label}
          title={label}
          style={{ "--cluster": albumOf?.(photo)?.color }}
          onClick={() => open(photo)}
        >
          {!isRushing && <img src={pictureUrl(datasetId, photo.photo)} alt="" decoding="async" />}
        </button>
        {photo.is_estimated && (
          <span class="photo-badge">
            <Icon name="pin" />
            Estimated
          </span>
        )}
        {split && <IconButton icon="scissors" label="Start a new event here" onClick={split} />}
      </>
    );
  }

  return (
    <section class="gallery" aria-label="Gallery">
      <div class="row gallery-title">
        <div class="truncate">
          <h2 class="truncate">{title}</h2>
          <p class="hint">
            {plural(photos.length, "photo")} · {days}
          </p>
        </div>
        <Button
          kind="primary"
          icon="play"
          onClick={() => setQuery({ photo: photos[0]?.row_id ?? null, play: 1 })}
        >
          Slideshow
        </Button>
        {onClose && <IconButton icon="close" label="Close the gallery" onClick={onClose} />}
      </div>
      {children && <div class="row wrap gallery-tools">{children}</div>}
      <Grid
        label="Photos"
        items={photos}
        keyOf={(photo) => photo.row_id}
        position={(photo) => albumOf?.(photo)?.name ?? formatTaken(photo.time)}
      >
        {tile}
      </Grid>
      {at >= 0 && <Slideshow datasetId={datasetId} title={title} photos={photos} at={at} />}
    </section>
  );
}
