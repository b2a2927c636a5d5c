import type { ComponentChildren } from "preact";
import { useId, useState } from "preact/hooks";

/** A docstring's first paragraph, with its `code` marked. */
export function Hint({ text }: { text?: string }) {
  if (!text) return null;
  const parts = (text.split("\n\n")[0] ?? "").split("`");
  return (
    <p class="hint">{parts.map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}</p>
  );
}

interface FieldProps {
  label: string;
  hint?: string;
  children(id: string): ComponentChildren;
}

export function Field({ label, hint, children }: FieldProps) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {children(id)}
      <Hint text={hint} />
    </div>
  );
}

interface JsonInputProps {
  id?: string;
  label?: string;
  numeric?: boolean;
  placeholder?: string;
  value: unknown;
  onChange(value: unknown): void;
}

function parse(text: string): unknown {
  if (text.trim() === "") return undefined;
  try {
    return JSON.parse(text);
  } catch {
    // Sent as it is, for the server to say what it wanted instead.
    return text;
  }
}

/** A number or any other JSON value, typed as text. Blank stands for the default. */
export function JsonInput({ id, label, numeric, placeholder, value, onChange }: JsonInputProps) {
  const initial = JSON.stringify(value ?? null);
  const [text, setText] = useState(initial === "null" || initial === "{}" ? "" : initial);
  return (
    <input
      id={id}
      type="text"
      inputMode={numeric ? "decimal" : undefined}
      aria-label={label}
      placeholder={placeholder}
      spellcheck={false}
      value={text}
      onInput={({ currentTarget }) => {
        setText(currentTarget.value);
        onChange(parse(currentTarget.value));
      }}
    />
  );
}

interface CheckboxProps {
  checked: boolean;
  onChange(checked: boolean): void;
  children: ComponentChildren;
}

export function Checkbox({ checked, onChange, children }: CheckboxProps) {
  return (
    <label class="checkbox">
      <input type="checkbox" checked={checked} onChange={(event) => onChange(event.currentTarget.checked)} />
      {children}
    </label>
  );
}
