import type { Column } from "../api/types";
import { Select } from "../ui/Select";
import { ColumnNumbers } from "./ColumnNumbers";
import { ColumnPicker } from "./ColumnPicker";
import { Checkbox, Field, Hint, JsonInput } from "./Field";
import type { Parameter } from "./parameters";

interface Props {
  parameter: Parameter;
  columns: Column[];
  /** Undefined leaves the parameter at its default. */
  value: unknown;
  onChange(value: unknown): void;
}

export function ParameterField({ parameter, columns, value, onChange }: Props) {
  const { control, nullable, description, name, title = name } = parameter;
  const types = (parameter.items ?? parameter).column_types;
  const offered = columns.filter(({ type }) => !types || types.includes(type));
  const current = value === undefined ? parameter.default : value;

  function menu(id: string, values: unknown[]) {
    const options = values.map((option) => [JSON.stringify(option), String(option)] as const);
    const blank =
      nullable || current === undefined ? [["null", nullable ? "Automatic" : "Choose"] as const] : [];
    return (
      <Select
        id={id}
        options={[...blank, ...options]}
        value={JSON.stringify(current ?? null)}
        onChange={(text) => onChange(JSON.parse(text))}
      />
    );
  }

  function input(id: string) {
    if (control === "enum") return menu(id, parameter.enum ?? [true, false]);
    if (control === "column")
      return menu(
        id,
        offered.map((column) => column.name),
      );
    if (control === "text") {
      const text = String(current ?? "");
      return (
        <input id={id} type="text" value={text} onInput={(event) => onChange(event.currentTarget.value)} />
      );
    }
    const numeric = control === "number";
    const placeholder = numeric ? String(parameter.default ?? "Automatic") : "JSON";
    return (
      <JsonInput id={id} numeric={numeric} placeholder={placeholder} value={current} onChange={onChange} />
    );
  }

  if (control === "columns") {
    return (
      <ColumnPicker parameter={parameter} offered={offered} value={current as string[]} onChange={onChange} />
    );
  }
  if (control === "numbers") {
    const numbers = (current ?? {}) as Record<string, unknown>;
    return <ColumnNumbers parameter={parameter} offered={offered} value={numbers} onChange={onChange} />;
  }
  if (control === "boolean") {
    return (
      <div class="field">
        <Checkbox checked={current === true} onChange={onChange}>
          {title}
        </Checkbox>
        <Hint text={description} />
      </div>
    );
  }
  return (
    <Field label={title} hint={description}>
      {input}
    </Field>
  );
}
