/** Which clusters, by key, the user points at and has opened. All views share them. */
export interface Marks {
  hovered: number | null;
  selected: number | null;
  hover(key: number | null): void;
  select(key: number | null): void;
}
