import type { Column, ColumnSummary } from "../api/types";
import { formatCount, formatShare, formatValue, plural } from "../lib/format";
import { Select } from "../ui/Select";
import type { Change } from "./useChange";

const TYPES: Record<Column["type"], string> = {
  number: "Number",
  category: "Category",
  boolean: "Yes or no",
  time: "Date or time",
  text: "Text",
};

const ROLES: Record<Column["role"], string> = {
  feature: "Feature",
  label: "Known class",
  ignore: "Ignored",
  id: "Row id",
  weight: "Row weight",
  latitude: "Latitude",
  longitude: "Longitude",
  time: "Time",
  entity: "User or device",
  track: "Track",
  text: "Free text",
  photo: "Photo",
};

const MOST_LEVELS = 3;

function Histogram({
  summary: { histogram, min, max, name },
  type,
}: {
  summary: ColumnSummary;
  type: string;
}) {
  const counts = histogram ?? [];
  const most = Math.max(...counts);
  const end = (value: typeof min) =>
    type === "time" ? String(value).slice(0, 10) : formatValue(value, type);
  return (
    <>
      <div class="histogram" role="img" aria-label={`Histogram of ${name}`}>
        {counts.map((count, bin) => (
          <span
            key={bin}
            title={plural(count, "row")}
            style={{ height: count && `max(2px, ${(100 * count) / most}%)` }}
          />
        ))}
      </div>
      <div class="row spread">
        <span>{end(min)}</span>
        <span>{end(max)}</span>
      </div>
    </>
  );
}

function Levels({ summary: { levels }, rows }: { summary: ColumnSummary; rows: number }) {
  return (
    <ul>
      {levels?.slice(0, MOST_LEVELS).map(({ value, rows: count }) => (
        <li key={value} class="row spread level" style={{ backgroundSize: `${(100 * count) / rows}% 100%` }}>
          <span class="truncate" title={value}>
            {value}
          </span>
          {formatShare(count / rows)}
        </li>
      ))}
    </ul>
  );
}

interface Props {
  column: Column;
  summary?: ColumnSummary;
  rows: number;
  change: Change;
}

export function ColumnHead({ column: { name, type, role, derived, format }, summary, rows, change }: Props) {
  return (
    <div class={role === "ignore" ? "column-head ignored" : "column-head"}>
      <strong class="truncate" title={format ? `${name} (read as ${format})` : name}>
        {name}
      </strong>
      <Select
        label={`Type of ${name}`}
        options={Object.entries(TYPES)}
        value={type}
        disabled={derived}
        onChange={(next) => change({ types: { [name]: next as Column["type"] } })}
      />
      <Select
        label={`Role of ${name}`}
        options={Object.entries(ROLES)}
        value={role}
        onChange={(next) => change({ roles: { [name]: next as Column["role"] } })}
      />
      <div class="column-shape">
        {summary?.histogram && <Histogram summary={summary} type={type} />}
        {summary?.levels && <Levels summary={summary} rows={rows} />}
      </div>
      <div class="row spread column-gaps">
        {summary && (
          <span class={summary.missing > 0 ? "has-gaps" : undefined}>
            {summary.missing > 0 ? `${formatShare(summary.missing)} missing` : "No gaps"}
          </span>
        )}
        {(summary?.distinct ?? 0) > MOST_LEVELS && <span>{formatCount(summary?.distinct ?? 0)} values</span>}
      </div>
    </div>
  );
}
