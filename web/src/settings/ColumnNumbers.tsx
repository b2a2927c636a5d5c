import type { Column } from "../api/types";
import { IconButton } from "../ui/Icon";
import { Select } from "../ui/Select";
import { Hint, JsonInput } from "./Field";
import type { Parameter } from "./parameters";

const FIRST_VALUE = 2;

interface Props {
  parameter: Parameter;
  offered: Column[];
  value: Record<string, unknown>;
  onChange(value: Record<string, unknown>): void;
}

/** A number for each of some columns. Only those that have one take up room, however wide the table. */
export function ColumnNumbers({ parameter: { title, description }, offered, value, onChange }: Props) {
  const names = offered.map(({ name }) => name);
  const others = names.filter((name) => !Object.hasOwn(value, name));
  const remove = (name: string) =>
    onChange(Object.fromEntries(Object.entries(value).filter(([key]) => key !== name)));
  return (
    <fieldset class="field" aria-label={title}>
      <span class="label">{title}</span>
      {names
        .filter((name) => Object.hasOwn(value, name))
        .map((name) => (
          <div key={name} class="row column-number">
            <span class="truncate">{name}</span>
            <JsonInput
              numeric
              label={name}
              value={value[name]}
              onChange={(typed) => onChange({ ...value, [name]: typed })}
            />
            <IconButton icon="close" label={`Remove ${name}`} onClick={() => remove(name)} />
          </div>
        ))}
      {others.length > 0 && (
        <Select
          label="Add a column"
          options={[["", "Add a column"], ...others.map((name) => [name, name] as const)]}
          value=""
          onChange={(name) => onChange({ ...value, [name]: FIRST_VALUE })}
        />
      )}
      <Hint text={description} />
    </fieldset>
  );
}
