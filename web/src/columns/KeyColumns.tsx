import { answers } from "../api";
import { useLoad } from "../lib/async";
import { formatShare, plural } from "../lib/format";
import type { Shown } from "../result/shown";
import { Answer } from "../ui/Answer";
import { Bar } from "../ui/Bar";
import { Awaiting } from "../ui/Status";
import { RunButton } from "../workspace/RunButton";
import { sameAgain } from "../workspace/rerun";

export function KeyColumns({ dataset, job, frame: { summary } }: Shown) {
  const { data, ...loaded } = useLoad(() => answers.columns(job.id, summary.m), [summary.m]);
  if (!data || loaded.error) return <Awaiting what="The key columns" {...loaded} />;
  const { columns, suggested } = data;
  const kept = suggested.length;
  const hasNoise = kept < columns.length;
  const title = `${kept} of ${plural(columns.length, "column")} ${kept === 1 ? "carries" : "carry"} the clusters`;
  return (
    <>
      <Answer
        title={hasNoise ? title : "No column needs to go"}
        detail={
          hasNoise
            ? "The others add little but noise, and the clusters may be sharper without them."
            : "Leaving some out would not make the clusters sharper."
        }
      >
        {hasNoise && (
          <RunButton dataset={dataset} settings={sameAgain(dataset, job, summary, { columns: suggested })}>
            Cluster by {kept === 1 ? "this one" : `these ${kept}`}
          </RunButton>
        )}
      </Answer>
      <div class="answer-body" aria-busy={loaded.loading}>
        <table class="ranking" aria-label="Key columns">
          <thead>
            <tr>
              <th scope="col">Column</th>
              <th scope="col" colSpan={2}>
                Variation between clusters
              </th>
              <th scope="col">Advice</th>
            </tr>
          </thead>
          <tbody>
            {columns.map(({ name, separation, keep }) => (
              <tr key={name} class={keep ? undefined : "muted"}>
                <th scope="row" title={name}>
                  {name}
                </th>
                <td>
                  <Bar share={separation} color={keep ? undefined : "var(--line-strong)"} />
                </td>
                <td>{formatShare(separation)}</td>
                <td>{keep ? "Keep" : "Leave out"}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}
