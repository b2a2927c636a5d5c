import type { Dataset } from "../api/types";
import { lastLeftOut, send } from "../app/Uploads";
import { chooseFiles } from "../lib/files";
import { createPreference, useStore } from "../lib/store";
import { Button } from "../ui/Button";
import { IconButton } from "../ui/Icon";
import { Banner } from "../ui/Status";

const MOST_LINES = 3;
const MOST_REMEMBERED = 100;
/** The notes that the user has closed, with commas between. */
const closed = createPreference<string>("photo-notes");

const NO_PLACE = [
  "No photo has a place.",
  "A phone's photo picker may have stripped the places. Choose the photos under Files instead, or send them in a zip.",
];

/** What did not come in with the photos. */
export function Notes({ dataset }: { dataset: Dataset }) {
  const earlier = useStore(closed)?.split(",") ?? [];
  const leftOut = useStore(lastLeftOut);
  const notes = dataset.report?.notes ?? [];
  const lost = notes.filter((note) => /^(Could not read|Skipped \S+ files? with no photo)/.test(note));
  const lines = lost.slice(0, MOST_LINES);
  if (lost.length > MOST_LINES) lines.push("The import report, under Data, has the rest.");
  if (leftOut?.datasetId === dataset.id) lines.push(leftOut.note);
  const hasNoPlace = notes.some((note) => note.startsWith("No photo has a place"));

  const closer = (mark: string) => (
    <IconButton
      icon="close"
      label="Close this note"
      onClick={() => closed.set([mark, ...earlier].slice(0, MOST_REMEMBERED).join())}
    />
  );
  const [placeMark, lostMark] = [dataset.id, `${dataset.id}:${lost.length}`];
  return (
    <>
      {hasNoPlace && !earlier.includes(placeMark) && (
        <Banner lines={NO_PLACE}>
          <Button onClick={() => chooseFiles(send)}>Choose files</Button>
          {closer(placeMark)}
        </Banner>
      )}
      {lines.length > 0 && !earlier.includes(lostMark) && <Banner lines={lines}>{closer(lostMark)}</Banner>}
    </>
  );
}
