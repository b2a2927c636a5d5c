import { useState } from "preact/hooks";
import { answers } from "../api";
import type { Paging } from "../api/types";
import { formatCount, formatNumber, plural } from "../lib/format";
import { setQuery, useQuery } from "../lib/router";
import type { Shown } from "../result/shown";
import { RowsTable } from "../table/RowsTable";
import { Answer } from "../ui/Answer";
import { Segmented } from "../ui/Segmented";
import { Select } from "../ui/Select";
import { ClusterTag } from "../ui/Swatch";
import { RunButton } from "../workspace/RunButton";
import { sameAgain } from "../workspace/rerun";

const PERCENTS = [0.1, 0.5, 1, 2, 5, 10];
const NOISE = -1;

export function Outliers({ dataset, job, frame: { summary } }: Shown) {
  const { m, noise, clusters, clustered } = summary;
  const [percent, setPercent] = useState(1);
  const onlyAside = useQuery().get("outliers") !== "all" && noise > 0;
  const settings = (outliers: number) => sameAgain(dataset, job, summary, { outliers });

  async function load(paging: Paging) {
    const page = await answers.outliers(job.id, { ...paging, m });
    // Those set aside score highest, so they are the head of the list.
    const items = page.items.filter(({ cluster }) => !onlyAside || cluster === NOISE);
    return {
      total: onlyAside ? page.set_aside : page.total,
      rows: items.map(({ row }) => row),
      lead: items.map(({ score, cluster: id }) => {
        const cluster = clusters[id ?? NOISE];
        const name = cluster?.name ?? (id === NOISE ? "Set aside" : "Left out");
        return [
          score < 100 ? score.toFixed(1) : formatNumber(score),
          <ClusterTag key="cluster" cluster={cluster} name={name} />,
        ];
      }),
    };
  }

  const describe = (share: number) =>
    `Worst ${share}% (${formatCount(Math.max(1, (clustered * share) / 100))})`;
  return (
    <>
      <Answer
        title={noise > 0 ? `${plural(noise, "row")} set aside` : "The most unusual rows"}
        detail={`An ordinary row scores about 1, and one that scores 5 lies five times as far from its neighbours. Rows that are set aside bend no cluster.`}
      >
        {noise > 0 ? (
          <RunButton secondary dataset={dataset} settings={settings(0)} view="outliers">
            Put them back
          </RunButton>
        ) : (
          <>
            <div>
              <Select
                label="Share to set aside"
                options={PERCENTS.map((each) => [String(each), describe(each)])}
                value={String(percent)}
                onChange={(text) => setPercent(Number(text))}
              />
            </div>
            <RunButton dataset={dataset} settings={settings(percent)} view="outliers">
              Set aside
            </RunButton>
          </>
        )}
      </Answer>
      <RowsTable
        title={
          noise > 0 ? (
            <Segmented
              label="Rows shown"
              options={{ aside: "Set aside", all: "All rows" }}
              value={onlyAside ? "aside" : "all"}
              onChange={(next) => setQuery({ outliers: next === "all" ? next : null })}
            />
          ) : (
            <span class="muted">The highest score first</span>
          )
        }
        columns={dataset.columns}
        lead={["Score", "Cluster"]}
        load={load}
        inputs={[m, onlyAside, summary.edits]}
      />
    </>
  );
}
