import type { ComponentChildren } from "preact";
import { chooseFiles } from "../lib/files";
import { Icon } from "./Icon";
import "./drop-zone.css";

interface Props {
  title: string;
  onFiles(files: File[]): void;
  children: ComponentChildren;
}

/** Opens the file chooser. Drops are taken by the whole window. */
export function DropZone({ title, onFiles, children }: Props) {
  return (
    <button type="button" class="drop-zone" onClick={() => chooseFiles(onFiles)}>
      <Icon name="upload" />
      <strong>
        {title}, or <span class="link">choose one</span>
      </strong>
      {children}
    </button>
  );
}
