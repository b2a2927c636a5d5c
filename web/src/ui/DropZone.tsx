import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { Icon } from "./Icon";
import "./drop-zone.css";

interface Props {
  title: string;
  onFiles(files: File[]): void;
  children: ComponentChildren;
}

/** Opens the file chooser. Drops are taken by the whole window. */
export function DropZone({ title, onFiles, children }: Props) {
  const input = useRef<HTMLInputElement>(null);
  const take = ({ currentTarget: chooser }: { currentTarget: HTMLInputElement }) => {
    if (chooser.files?.length) onFiles([...chooser.files]);
    // Or choosing the same file again would be no change.
    chooser.value = "";
  };
  return (
    <>
      <button type="button" class="drop-zone" onClick={() => input.current?.click()}>
        <Icon name="upload" />
        <strong>
          {title}, or <span class="link">choose one</span>
        </strong>
        {children}
      </button>
      <input ref={input} type="file" multiple hidden onChange={take} />
    </>
  );
}
