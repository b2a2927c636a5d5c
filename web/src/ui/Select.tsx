interface Props {
  id?: string;
  label?: string;
  options: (readonly [value: string, title: string])[];
  value: string;
  disabled?: boolean;
  onChange(value: string): void;
}

export function Select({ id, label, options, value, disabled, onChange }: Props) {
  return (
    <select
      id={id}
      aria-label={label}
      value={value}
      disabled={disabled}
      onChange={(event) => onChange(event.currentTarget.value)}
    >
      {options.map(([option, title]) => (
        <option key={option} value={option}>
          {title}
        </option>
      ))}
    </select>
  );
}
