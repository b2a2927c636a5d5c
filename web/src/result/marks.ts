/** Which clusters, by key, the user points at and has opened. All views share them. */
export interface Marks {
  hovered: number | null;
  selected: number | null;
  hover(key: number | null): void;
  select(key: number | null): void;
}

/** The props of an element that marks a cluster while it is pointed at, and is marked with it. */
export function pointable(marks: Marks, key: number | undefined) {
  return {
    class: key !== undefined && (key === marks.hovered || key === marks.selected) ? "hovered" : undefined,
    onPointerEnter: () => marks.hover(key ?? null),
    onPointerLeave: () => marks.hover(null),
  };
}
