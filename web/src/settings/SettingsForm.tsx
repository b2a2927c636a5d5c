import { useState } from "preact/hooks";
import { jobs } from "../api";
import type { Choice, Dataset, Job, JobRequest } from "../api/types";
import { useAction } from "../lib/async";
import { navigate } from "../lib/router";
import { Alert } from "../ui/Status";
import { isActive } from "../workspace/jobs";
import { jobUrl } from "../workspace/urls";
import { ChoiceFields } from "./ChoiceFields";
import { CountFields, countOf, requestedM } from "./CountFields";
import { useChoices, type Values } from "./choices";
import { Field, JsonInput } from "./Field";
import "./settings.css";

interface Props {
  dataset: Dataset;
  /** The job whose settings to start from. */
  job?: Job;
  hidden: boolean;
}

/** The server lists the most specialised first. Of those that do not suit, the most general is the best bet. */
function suitableFirst(spaces: Choice[], suitable: string[]): Choice[] {
  const rank = ({ name }: Choice) => (suitable.includes(name) ? suitable.indexOf(name) : suitable.length);
  return spaces.toReversed().sort((a, b) => rank(a) - rank(b));
}

export function SettingsForm({ dataset, job, hidden }: Props) {
  const choices = useChoices();
  const [space, setSpace] = useState<Values | null | undefined>(job?.request.space);
  const [method, setMethod] = useState<Values | null | undefined>(job?.request.method);
  const [count, setCount] = useState(countOf(job?.request.m));
  const [seed, setSeed] = useState<unknown>(job?.request.seed);
  const { busy, error, run } = useAction();

  const spaces = suitableFirst(choices.data?.space ?? [], dataset.spaces);

  function submit(event: Event) {
    event.preventDefault();
    const request = {
      ...job?.request,
      dataset_id: dataset.id,
      space: space ?? spaces[0]?.name,
      method,
      m: requestedM(count),
      seed,
    };
    run(async () => {
      const started = await jobs.start(request as JobRequest);
      // The new run takes the place of one still going, which would only hold it up.
      if (job && isActive(job)) await jobs.cancel(job.id);
      navigate(jobUrl(started.id));
    });
  }

  return (
    <form class="settings" hidden={hidden} onSubmit={submit}>
      <div class="panel">
        <ChoiceFields
          family="space"
          label="Cluster by"
          choices={spaces}
          columns={dataset.columns}
          unfolded={2}
          values={space}
          onChange={setSpace}
        />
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
