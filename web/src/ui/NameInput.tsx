import { useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  label: string;
  name: string;
  onDone(name: string, byKeyboard: boolean): void;
}

/** Enter or leaving it saves. Escape or a blank gives the old name back. */
export function NameInput({ label, name, onDone }: Props) {
  const ref = useRef<HTMLInputElement>(null);
  // Finishing by keyboard also blurs the input, which must not save a second time, or after Escape.
  const finished = useRef(false);
  useLayoutEffect(() => ref.current?.select(), []);

  function finish(text: string, byKeyboard: boolean) {
    if (finished.current) return;
    finished.current = true;
    onDone(text.trim() || name, byKeyboard);
  }

  function onKeyDown(event: KeyboardEvent) {
    if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
    event.preventDefault();
    finish(event.key === "Enter" ? (ref.current?.value ?? name) : name, true);
  }

  return (
    <input
      ref={ref}
      type="text"
      aria-label={label}
      defaultValue={name}
      onKeyDown={onKeyDown}
      onBlur={(event) => finish(event.currentTarget.value, false)}
    />
  );
}
