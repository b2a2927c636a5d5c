import { useState } from "preact/hooks";
import { jobs } from "../api";
import type { Choice, Dataset, Job, Settings, Summary } from "../api/types";
import { useAction } from "../lib/async";
import { Alert } from "../ui/Status";
import { isActive } from "../workspace/jobs";
import { lineage, startJob } from "../workspace/rerun";
import { ChoiceFields } from "./ChoiceFields";
import { CountFields, countOf, requestedM } from "./CountFields";
import { nameOf, useChoices, type Values } from "./choices";
import { Field, JsonInput } from "./Field";
import { SelectionField } from "./SelectionField";
import { tidied } from "./space";
import "./settings.css";

interface Props {
  dataset: Dataset;
  /** The job whose settings to start from. */
  job?: Job;
  /** Its result at the M on show, whose names and colours the new run keeps. */
  summary?: Summary;
  hidden: boolean;
}

/** The server lists the most specialised first. Of those that do not suit, the most general is the best bet. */
function suitableFirst(spaces: Choice[], suitable: string[]): Choice[] {
  const rank = ({ name }: Choice) => (suitable.includes(name) ? suitable.indexOf(name) : suitable.length);
  return spaces.toReversed().sort((a, b) => rank(a) - rank(b));
}

export function SettingsForm({ dataset, job, summary, hidden }: Props) {
  const choices = useChoices();
  const [space, setSpace] = useState<Values | null | undefined>(job?.request.space);
  const [method, setMethod] = useState<Values | null | undefined>(job?.request.method);
  const [count, setCount] = useState(countOf(job?.request.m));
  const [seed, setSeed] = useState<unknown>(job?.request.seed);
  const [keepsSelection, setKeepsSelection] = useState(true);
  const { busy, error, run } = useAction();

  const spaces = suitableFirst(choices.data?.space ?? [], dataset.spaces);
  const solves = (spaces.find(({ name }) => name === nameOf(space, "space")) ?? spaces[0])?.solves;

  function submit(event: Event) {
    event.preventDefault();
    const request = {
      ...job?.request,
      ...(job &&
        nameOf(space, "space") === nameOf(job.request.space, "space") &&
        lineage(dataset, job, summary)),
      space: space ? tidied(space, dataset.columns) : spaces[0]?.name,
      selection: keepsSelection ? job?.request.selection : undefined,
      method: solves ? undefined : method,
      m: solves ? undefined : (requestedM(count) ?? (summary && {})),
      seed,
    };
    run(async () => {
      await startJob(dataset, request as Settings);
      // The new run takes the place of one still going, which would only hold it up.
      if (job && isActive(job)) await jobs.cancel(job.id);
    });
  }

  return (
    <form class="settings" hidden={hidden} onSubmit={submit}>
      <div class="panel">
        <SelectionField
          selection={job?.request.selection}
          kept={keepsSelection}
          onChange={setKeepsSelection}
        />
        <ChoiceFields
          family="space"
          label="Cluster by"
          choices={spaces}
          columns={dataset.columns}
          unfolded={2}
          values={space}
          onChange={setSpace}
        />
        {solves ? (
          <p class="hint">This finds the clusters and their number by itself.</p>
        ) : (
          <>
            <CountFields value={count} suggestion={job?.outcome?.m ?? 5} onChange={setCount} />
            <ChoiceFields
              family="method"
              label="Method"
              choices={choices.data?.method ?? []}
              columns={dataset.columns}
              unfolded={0}
              values={method}
              onChange={setMethod}
            />
          </>
        )}
        <details>
          <summary>Randomness</summary>
          <Field
            label="Seed"
            hint="The same seed gives the same result. Try another to see whether it holds."
          >
            {(id) => <JsonInput id={id} numeric placeholder="0" value={seed} onChange={setSeed} />}
          </Field>
        </details>
      </div>
      <footer class="stack">
        <Alert message={error ?? choices.error} />
        <button type="submit" class="button primary" disabled={busy}>
          Find clusters
        </button>
      </footer>
    </form>
  );
}
