import { assigned, assignedFile } from "../api/files";
import { useAction, useLoad } from "../lib/async";
import { save } from "../lib/files";
import { formatCount, formatShare, plural } from "../lib/format";
import { pointable } from "../result/marks";
import { largestFirst, type Shown } from "../result/shown";
import { Answer } from "../ui/Answer";
import { Bar } from "../ui/Bar";
import { Button } from "../ui/Button";
import { Notes } from "../ui/Facts";
import { IconButton } from "../ui/Icon";
import { Alert, Notice, Progress } from "../ui/Status";
import { ClusterTag, NOISE_COLOR } from "../ui/Swatch";

const FORMATS = { csv: "CSV", xlsx: "Excel" };

async function tally(jobId: string, m: number, files: File[]) {
  const { labels, notes } = await assigned(jobId, m, files);
  const counts = new Map<number | null, number>();
  for (const label of labels) counts.set(label, (counts.get(label) ?? 0) + 1);
  return { counts, notes, total: labels.length };
}

export function Scored({
  job,
  frame: { summary },
  marks,
  files,
  onClear,
}: Shown & { files: File[]; onClear(): void }) {
  const { m, clustered } = summary;
  const identity = files.map(({ name, size, lastModified }) => [name, size, lastModified]);
  const { data, error, loading } = useLoad(() => tally(job.id, m, files), [m, identity]);
  const download = useAction();
  const name = files.map((file) => file.name).join(", ");

  if (error) {
    return (
      <Notice title={`${name} could not be scored`}>
        <Alert message={error} />
        <Button onClick={onClear}>Try another file</Button>
      </Notice>
    );
  }
  if (!data || loading) return <Progress title={`Scoring ${name}`} onCancel={onClear} />;

  const { counts, notes, total } = data;
  const others = [
    { id: -1, name: "Outliers", size: summary.noise },
    { id: null, name: "No cluster", size: 0 },
  ].filter(({ id }) => counts.has(id));
  const groups = [
    ...largestFirst(summary).map((cluster) => ({ ...cluster, cluster })),
    ...others.map((other) => ({ ...other, cluster: undefined })),
  ];
  const most = Math.max(...counts.values());
  return (
    <>
      <Answer title={`${plural(total, "row")} scored`} detail={name}>
        {Object.entries(FORMATS).map(([format, title]) => (
          <Button
            key={format}
            icon="download"
            disabled={download.busy}
            onClick={() => download.run(() => assignedFile(job.id, m, files, format).then(save))}
          >
            Download {title}
          </Button>
        ))}
        <IconButton icon="close" label="Score another file" onClick={onClear} />
      </Answer>
      <div class="answer-body stack">
        <Alert message={download.error} />
        <Notes notes={notes} />
        <table class="ranking" aria-label="Scored rows">
          <thead>
            <tr>
              <th scope="col">Cluster</th>
              <th scope="col" colSpan={2}>
                Rows
              </th>
              <th scope="col">Share</th>
              <th scope="col">Before</th>
            </tr>
          </thead>
          <tbody>
            {groups.map(({ id, name, size, cluster }) => {
              const count = counts.get(id) ?? 0;
              return (
                <tr key={String(id)} {...pointable(marks, cluster?.key)}>
                  <th scope="row">
                    <ClusterTag cluster={cluster} name={name} />
                  </th>
                  <td>
                    <Bar share={count / most} color={cluster?.color ?? NOISE_COLOR} />
                  </td>
                  <td>{formatCount(count)}</td>
                  <td>{formatShare(count / total)}</td>
                  <td class="muted">{formatShare(size / clustered)}</td>
                </tr>
              );
            })}
          </tbody>
        </table>
      </div>
    </>
  );
}
