import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Cluster } from "../api/types";
import { IconButton } from "../ui/Icon";
import { NameInput } from "../ui/NameInput";
import { Swatch } from "../ui/Swatch";
import type { Marks } from "./marks";

interface Props {
  cluster: Cluster;
  largest: number;
  /** Its size in words, and a lesser figure beside that. */
  figures: [string, string];
  marks: Marks;
  onRename(name: string): void;
}

export function ClusterItem({ cluster, largest, figures, marks, onRename }: Props) {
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
        <span class="cluster-size">{figures[0]}</span>
        <span class="hint">{figures[1]}</span>
        <span
          class="cluster-bar"
          style={{ width: `${(100 * size) / largest}%`, background: cluster.color }}
        />
      </button>
      <IconButton icon="pencil" label={`Rename ${name}`} onClick={() => setEditing(true)} />
      {editing && <NameInput label="Cluster name" name={name} onDone={finish} />}
    </li>
  );
}
