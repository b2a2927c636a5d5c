import type { Choice, Column } from "../api/types";
import { Select } from "../ui/Select";
import { type Family, nameOf, TAGS, type Values } from "./choices";
import { Field } from "./Field";
import { ParameterField } from "./ParameterField";
import { ownFirst } from "./parameters";
import { chosenColumns, refinesColumns } from "./space";

interface Props {
  family: Family;
  label: string;
  /** The default comes first. */
  choices: Choice[];
  columns: Column[];
  /** How many of the first parameters are on show. The others are folded away. */
  unfolded: number;
  values: Values | null | undefined;
  onChange(values: Values): void;
}

/** A menu of spaces or methods, and a form made from the schema of the one that is chosen. */
export function ChoiceFields({ family, label, choices, columns, unfolded, values, onChange }: Props) {
  const choice = choices.find(({ name }) => name === nameOf(values, family)) ?? choices[0];
  if (!choice) return null;
  const tag = TAGS[family];
  const fields = ownFirst(choice, choices).map((parameter) => (
    <ParameterField
      key={`${choice.name}.${parameter.name}`}
      parameter={parameter}
      columns={refinesColumns(parameter.name) ? chosenColumns(values, columns) : columns}
      value={values?.[parameter.name]}
      onChange={(value) => onChange({ ...values, [tag]: choice.name, [parameter.name]: value })}
    />
  ));
  return (
    <section class="stack">
      <Field label={label} hint={choice.description}>
        {(id) => (
          <Select
            id={id}
            options={choices.map(({ name, title }) => [name, title])}
            value={choice.name}
            onChange={(name) => onChange({ [tag]: name })}
          />
        )}
      </Field>
      {fields.slice(0, unfolded)}
      {fields.length > unfolded && (
        <details>
          <summary>More options for {choice.title}</summary>
          <div class="stack">{fields.slice(unfolded)}</div>
        </details>
      )}
    </section>
  );
}
