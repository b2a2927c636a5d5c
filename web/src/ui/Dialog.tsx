import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface Props {
  label: string;
  onClose(): void;
  children: ComponentChildren;
}

/** Open for as long as it is rendered. The browser keeps the focus inside, and closes it on Escape. */
export function Dialog({ label, onClose, children }: Props) {
  const ref = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    ref.current?.showModal();
    return () => queueMicrotask(() => opener?.focus());
  }, []);
  return (
    <dialog ref={ref} class="dialog" aria-label={label} onClose={onClose}>
      {children}
    </dialog>
  );
}
