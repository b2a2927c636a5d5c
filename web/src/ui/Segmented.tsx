import { useId } from "preact/hooks";

interface Props<T extends string> {
  label: string;
  /** Titles by value. */
  options: Partial<Record<T, string>>;
  value: T;
  onChange(value: T): void;
}

/** One of a few. Radio buttons underneath give it the arrow keys. */
export function Segmented<T extends string>({ label, options, value, onChange }: Props<T>) {
  const name = useId();
  return (
    <div class="segmented" role="radiogroup" aria-label={label}>
      {(Object.keys(options) as T[]).map((option) => (
        <label key={option}>
          <input type="radio" name={name} checked={option === value} onChange={() => onChange(option)} />
          {options[option]}
        </label>
      ))}
    </div>
  );
}
