import { IconButton } from "../ui/Icon";

interface Props {
  /** Steps that each double the scale. */
  onZoom(steps: number): void;
  onFit(): void;
}

export function ZoomButtons({ onZoom, onFit }: Props) {
  return (
    <div class="zoom-buttons floating" data-unprinted>
      <IconButton icon="plus" label="Zoom in" onClick={() => onZoom(1)} />
      <IconButton icon="minus" label="Zoom out" onClick={() => onZoom(-1)} />
      <IconButton icon="fit" label="Show everything" onClick={onFit} />
    </div>
  );
}
