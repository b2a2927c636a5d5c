import type { Column } from "../api/types";
import { Checkbox, Hint } from "./Field";
import type { Parameter } from "./parameters";

interface Props {
  parameter: Parameter;
  offered: Column[];
  value: string[] | null | undefined;
  onChange(value: string[] | null): void;
}

export function ColumnPicker({ parameter, offered, value, onChange }: Props) {
  // The page can work out what a blank `columns` means. Any other blank list is for the server to fill.
  const features = offered.filter(({ role }) => role === "feature").map(({ name }) => name);
  const canBeAutomatic = parameter.nullable && parameter.name !== "columns";
  const automatic = canBeAutomatic && !value;
  const chosen = new Set(value ?? (parameter.name === "columns" ? features : []));
  const choose = (keep: (name: string) => boolean) => onChange(offered.map(({ name }) => name).filter(keep));
  const all = chosen.size === offered.length;

  return (
    <fieldset class="field" aria-label={parameter.title}>
      <div class="row spread">
        <span class="label">{parameter.title}</span>
        {!automatic && offered.length > 2 && (
          <button type="button" class="link" onClick={() => choose(() => !all)}>
            {all ? "Select none" : "Select all"}
          </button>
        )}
      </div>
      {canBeAutomatic && (
        <Checkbox checked={automatic} onChange={(checked) => onChange(checked ? null : [])}>
          Automatic
        </Checkbox>
      )}
      {!automatic && (
        <div class="column-picker">
          {offered.length === 0 && <p class="hint">No column is of a type that fits.</p>}
          {offered.map(({ name, type, role }) => (
            <Checkbox
              key={name}
              checked={chosen.has(name)}
              onChange={(checked) => choose((other) => (other === name ? checked : chosen.has(other)))}
            >
              <span class="truncate">{name}</span>
              <span class="hint">{role === "feature" ? type : role}</span>
            </Checkbox>
          ))}
        </div>
      )}
      {canBeAutomatic && <Hint text={parameter.description} />}
    </fieldset>
  );
}
