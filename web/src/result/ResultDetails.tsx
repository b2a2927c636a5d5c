import type { Job, Summary } from "../api/types";
import { formatCount, formatMoment, formatNumber, formatSeconds, plural } from "../lib/format";
import { useChoices } from "../settings/choices";
import { describeSelection } from "../settings/selection";
import { Facts, Notes } from "../ui/Facts";
import { describeRange, titleOf } from "../workspace/jobs";
import { MEASURES, scoreOf } from "./measures";

export function ResultDetails({ job, summary }: { job: Job; summary: Summary }) {
  const choices = useChoices().data;
  const point = summary.curve.find(({ m }) => m === summary.m);
  const scores = MEASURES.map((measure) => {
    const score = scoreOf(point, measure);
    const unit = measure.key === "sse" && summary.layout.kind === "map" ? " m²" : "";
    return [measure.title, score === undefined ? null : formatNumber(score) + unit] as const;
  });
  return (
    <>
      {scores.some(([, score]) => score) && (
        <section class="stack">
          <h3>Statistics for {plural(summary.m, "cluster")}</h3>
          <Facts facts={scores} />
        </section>
      )}
      <section class="stack">
        <h3>How they were found</h3>
        <Facts
          facts={[
            ["Clustered by", titleOf(job, "space", choices?.space)],
            ["Method", titleOf(job, "method", choices?.method)],
            ["Clusters tried", describeRange(job)],
            ["Rows chosen", describeSelection(job.request.selection).join("; ")],
            ["Rows clustered", formatCount(summary.clustered)],
            ["Rows left out", formatCount(summary.left_out)],
            ["Started", formatMoment(job.created_at)],
            ["Took", job.seconds === null ? null : formatSeconds(job.seconds)],
          ]}
        />
        <Notes notes={summary.notes} />
      </section>
    </>
  );
}
