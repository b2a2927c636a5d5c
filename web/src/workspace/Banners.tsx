import type { Dataset, Job, Summary } from "../api/types";
import { isGuess } from "../data/guesses";
import { setQuery } from "../lib/router";
import { createPreference, useStore } from "../lib/store";
import { Button } from "../ui/Button";
import { IconButton } from "../ui/Icon";
import { Banner } from "../ui/Status";
import { RunButton } from "./RunButton";
import { sameAgain } from "./rerun";

const MOST_DOUBTS = 3;
const MOST_REMEMBERED = 100;
/** The datasets whose guesses the user has accepted, with commas between. */
const accepted = createPreference<string>("accepted");

/** What the import had to guess, for a user who would not otherwise look at the data. */
export function Doubts({ dataset }: { dataset: Dataset }) {
  const earlier = useStore(accepted)?.split(",") ?? [];
  const guesses = dataset.report?.notes.filter(isGuess) ?? [];
  // More files can bring more guesses.
  const mark = `${dataset.id}:${dataset.files.length}`;
  if (guesses.length === 0 || earlier.includes(mark)) return null;
  const accept = () => accepted.set([mark, ...earlier].slice(0, MOST_REMEMBERED).join());
  return (
    <Banner lines={guesses.slice(0, MOST_DOUBTS)}>
      <Button onClick={() => setQuery({ view: "data" })}>Check</Button>
      <IconButton icon="close" label="That is right" onClick={accept} />
    </Banner>
  );
}

export function Outdated({ dataset, job, summary }: { dataset: Dataset; job: Job; summary?: Summary }) {
  return (
    <Banner lines={["The data have changed since this run. Its result stays as it was."]}>
      <RunButton dataset={dataset} settings={sameAgain(dataset, job, summary)}>
        Cluster again
      </RunButton>
    </Banner>
  );
}
