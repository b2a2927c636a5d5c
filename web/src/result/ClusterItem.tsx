import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Cluster } from "../api/types";
import { clusterColor } from "../lib/colors";
import { formatCount, formatShare } from "../lib/format";
import { IconButton } from "../ui/Icon";
import { Swatch } from "../ui/Swatch";
import type { Marks } from "./marks";

interface NameInputProps {
  name: string;
  onDone(name: string, byKeyboard: boolean): void;
}

function NameInput({ name, onDone }: NameInputProps) {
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
      aria-label="Cluster name"
      defaultValue={name}
      onKeyDown={onKeyDown}
      onBlur={(event) => finish(event.currentTarget.value, false)}
    />
  );
}

interface Props {
  cluster: Cluster;
  largest: number;
  total: number;
  marks: Marks;
  onRename(name: string): void;
}

export function ClusterItem({ cluster, largest, total, marks, onRename }: Props) {
  const { key, name, size } = cluster;
  const [editing, setEditing] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  const selected = marks.selected === key;

  useLayoutEffect(() => {
    // On a phone the list is below the picture, and scrolling to it would take the picture away.
    if (selected && matchMedia("(width > 800px)").matches)
      button.current?.scrollIntoView({ block: "nearest" });
  }, [selected]);

  function finish(newName: string, byKeyboard: boolean) {
    setEditing(false);
    if (byKeyboard) button.current?.focus();
    if (newName !== name) onRename(newName);
  }

  return (
    <li class={marks.hovered === key ? "cluster hovered" : "cluster"} onPointerEnter={() => marks.hover(key)}>
      <button
        ref={button}
        type="button"
        aria-pressed={selected}
        onClick={() => marks.select(selected ? null : key)}
        onFocus={() => marks.hover(key)}
        onBlur={() => marks.hover(null)}
      >
        <Swatch cluster={cluster} />
        <span class="cluster-name" title={name}>
          {name}
        </span>
        <span class="cluster-size">{formatCount(size)}</span>
        <span class="hint">{formatShare(size / total)}</span>
        <span
          class="cluster-bar"
          style={{ width: `${(100 * size) / largest}%`, background: clusterColor(key) }}
        />
      </button>
      <IconButton icon="pencil" label={`Rename ${name}`} onClick={() => setEditing(true)} />
      {editing && <NameInput name={name} onDone={finish} />}
    </li>
  );
}
