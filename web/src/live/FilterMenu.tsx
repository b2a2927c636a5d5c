import { useId, useRef, useState } from "preact/hooks";
import { datasets } from "../api";
import type { Column, Dataset } from "../api/types";
import { useLoad } from "../lib/async";
import { formatCount } from "../lib/format";
import { Checkbox, Field } from "../settings/Field";
import type { Condition } from "../settings/selection";
import { Select } from "../ui/Select";
import { Alert } from "../ui/Status";
import { setCondition, type Where } from "./filter";

interface EditorProps {
  dataset: Dataset;
  column: Column;
  condition?: Condition;
  onChange(condition?: Condition): void;
}

const isRange = (condition?: Condition): condition is { min: number | null; max: number | null } =>
  condition?.constructor === Object;

function useSummary({ dataset, column }: EditorProps) {
  const offset = dataset.columns.indexOf(column);
  return useLoad(async () => (await datasets.columns(dataset.id, { offset, limit: 1 })).items[0], [offset]);
}

function Values(props: EditorProps) {
  const { condition, onChange } = props;
  const { data, error } = useSummary(props);
  const chosen = condition === undefined || isRange(condition) ? [] : [condition].flat().map(String);
  const common = new Map(data?.levels?.map(({ value, rows }) => [value, rows]));
  function toggle(value: string, wanted: boolean) {
    const next = [...chosen.filter((other) => other !== value), ...(wanted ? [value] : [])];
    onChange(next.length > 0 ? next : undefined);
  }
  function add({ key, currentTarget: input }: KeyboardEvent & { currentTarget: HTMLInputElement }) {
    if (key !== "Enter" || !input.value.trim()) return;
    toggle(input.value.trim(), true);
    input.value = "";
  }
  const listed = [...new Set([...common.keys(), ...chosen])];
  return (
    <>
      {listed.length > 0 && (
        <div class="column-picker">
          {listed.map((value) => (
            <Checkbox key={value} checked={chosen.includes(value)} onChange={(on) => toggle(value, on)}>
              <span class="truncate">{value}</span>
              {common.has(value) && <span class="hint">{formatCount(common.get(value) ?? 0)}</span>}
            </Checkbox>
          ))}
        </div>
      )}
      <input type="text" aria-label="Value" placeholder="Type a value, and press Enter" onKeyDown={add} />
      <Alert message={error} />
    </>
  );
}

function Range(props: EditorProps) {
  const { data, error } = useSummary(props);
  const range = isRange(props.condition) ? props.condition : { min: null, max: null };
  function set(end: "min" | "max", input: HTMLInputElement) {
    const value = input.value.trim() === "" ? null : Number(input.value);
    input.setCustomValidity(value === null || Number.isFinite(value) ? "" : "Give a number, such as 2.5.");
    if (!input.reportValidity()) return;
    const next = { ...range, [end]: value };
    props.onChange((next.min ?? next.max ?? null) === null ? undefined : next);
  }
  const input = (end: "min" | "max", label: string) => (
    <input
      type="text"
      inputMode="decimal"
      aria-label={label}
      placeholder={String(data?.[end] ?? "")}
      defaultValue={String(range[end] ?? "")}
      onChange={(event) => set(end, event.currentTarget)}
    />
  );
  return (
    <>
      <div class="row">
        from {input("min", "Least")} to {input("max", "Greatest")}
      </div>
      <Alert message={error} />
    </>
  );
}

/** Places have the map, and times the timeline. Categories are the likeliest to be wanted, so they lead. */
function filterable({ columns }: Dataset): Column[] {
  const rank = ({ type, role }: Column) =>
    role === "ignore" ? 3 : role === "id" || role === "entity" ? 2 : type === "category" ? 0 : 1;
  return columns
    .filter(({ type, role }) => type !== "time" && role !== "latitude" && role !== "longitude")
    .sort((a, b) => rank(a) - rank(b));
}

export function FilterMenu({ dataset, where }: { dataset: Dataset; where: Where }) {
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const [place, setPlace] = useState<DOMRect>();
  const [name, setName] = useState(Object.keys(where)[0]);
  const columns = filterable(dataset);
  const column = columns.find((each) => each.name === name) ?? columns[0];
  if (!column) return null;
  const Editor =
    column.type === "number" && column.role !== "id" && column.role !== "entity" ? Range : Values;
  return (
    <>
      <button ref={button} type="button" class="button" popovertarget={id}>
        Filter
      </button>
      <div
        id={id}
        popover="auto"
        class="filter-menu floating"
        style={place && { top: `${place.bottom + scrollY + 6}px`, "--left": `${place.left}px` }}
        onBeforeToggle={({ newState }) =>
          setPlace(newState === "open" ? button.current?.getBoundingClientRect() : undefined)
        }
      >
        {place && (
          <div class="stack">
            <Field label="Filter by">
              {(field) => (
                <Select
                  id={field}
                  options={columns.map(({ name }) => [name, name])}
                  value={column.name}
                  onChange={setName}
                />
              )}
            </Field>
            <Editor
              key={column.name}
              dataset={dataset}
              column={column}
              condition={Object.hasOwn(where, column.name) ? where[column.name] : undefined}
              onChange={(condition) => setCondition(where, column.name, condition)}
            />
          </div>
        )}
      </div>
    </>
  );
}
