import { useMemo } from "preact/hooks";
import { results } from "../api";
import type { Cluster, Summary } from "../api/types";
import { cached, useLoad } from "../lib/async";
import { type Cover, type Photo, photos } from "./api";

/** A cluster that has photos. */
export interface Album extends Cluster {
  cover: Cover;
  photos: Photo[];
}

export interface Trip {
  name: string;
  events: Album[];
}

/** All that is on show at one M. It changes as a whole, so that the views always agree. */
export interface Shelf {
  summary: Summary;
  photos: Photo[];
  /** By time. */
  albums: Album[];
  albumOf(photo: Photo): Album | undefined;
  trips?: Trip[];
}

const CACHED_SHELVES = 6;

async function tripsOf(jobId: string, m: number | undefined, albums: Album[]): Promise<Trip[]> {
  const [events, trips] = await Promise.all([
    photos.table<{ cluster: number; trip: number }>(jobId, "events", m),
    photos.table<{ trip: number; name: string }>(jobId, "trips", m),
  ]);
  const tripOf = new Map(events.map(({ cluster, trip }) => [cluster, trip]));
  const found = new Map(trips.map(({ trip, name }): [unknown, Trip] => [trip, { name, events: [] }]));
  for (const album of albums) found.get(tripOf.get(album.id))?.events.push(album);
  return [...found.values()];
}

async function loadShelf(jobId: string, m?: number): Promise<Shelf> {
  const [summary, covers, all] = await Promise.all([
    results.summary(jobId, m),
    photos.covers(jobId, m),
    photos.ofJob(jobId, m),
  ]);
  const byId = new Map<number | null, Album>(
    covers.map((cover) => [
      cover.cluster,
      { ...(summary.clusters[cover.cluster] as Cluster), cover, photos: [] },
    ]),
  );
  const albumOf = (photo: Photo) => byId.get(photo.cluster);
  const albums: Album[] = [];
  for (const photo of all) {
    const album = albumOf(photo);
    if (album?.photos.push(photo) === 1) albums.push(album);
  }
  const trips = summary.tables.includes("trips") ? await tripsOf(jobId, m, albums) : undefined;
  return { summary, photos: all, albums, albumOf, trips };
}

export function useAlbums(jobId: string, m: number | undefined) {
  const shelves = useMemo(() => cached((at?: number) => loadShelf(jobId, at), CACHED_SHELVES), [jobId]);
  const loaded = useLoad(() => shelves(m), [m]);
  /** After an edit. */
  function refresh() {
    shelves.clear();
    loaded.reload();
  }
  return { ...loaded, refresh };
}
