import { useRef } from "preact/hooks";
import { Segmented } from "../ui/Segmented";
import { JsonInput } from "./Field";

/** As typed: the server judges it, and names what is wrong. */
export type Count = { exactly: unknown } | { min?: unknown; max?: unknown };

interface Props {
  value: Count;
  /** Offered when the user first asks for an exact number. */
  suggestion: number;
  onChange(value: Count): void;
}

export function CountFields({ value, suggestion, onChange }: Props) {
  const mode = "exactly" in value ? "exact" : "range";
  const last = useRef<Record<typeof mode, Count>>({ exact: { exactly: suggestion }, range: {} });
  last.current[mode] = value;
  const input = (name: string, label: string) => (
    <JsonInput
      key={name}
      numeric
      label={label}
      placeholder="Automatic"
      value={(value as Record<string, unknown>)[name]}
      onChange={(typed) => onChange({ ...value, [name]: typed })}
    />
  );
  return (
    <section class="field">
      <span class="label">Number of clusters</span>
      <Segmented
        label="Number of clusters"
        options={{ range: "Find the best", exact: "Exactly" }}
        value={mode}
        onChange={(next) => onChange(last.current[next])}
      />
      {mode === "exact" ? (
        input("exactly", "Exact number of clusters")
      ) : (
        <div class="row count-range">
          from {input("min", "Fewest clusters")} to {input("max", "Most clusters")}
        </div>
      )}
    </section>
  );
}

export function countOf(m: number | Count | null | undefined): Count {
  return typeof m === "number" ? { exactly: m } : (m ?? {});
}

/** The `m` of a job request. Left out, it is the space's own range. */
export function requestedM(count: Count): unknown {
  if ("exactly" in count) return count.exactly;
  return count.min === undefined && count.max === undefined ? undefined : count;
}
