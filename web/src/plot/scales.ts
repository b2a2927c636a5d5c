import { type ScaleLinear, scaleLinear } from "d3-scale";
import { type ZoomTransform, zoomIdentity } from "d3-zoom";
import type { Size } from "../lib/size";
import type { Box } from "../picture/geometry";

export interface Scales {
  x: ScaleLinear<number, number>;
  y: ScaleLinear<number, number>;
}

const ROOM = 1.12;
/** Axes whose spans are within this factor are taken to share a unit, so that circles stay round. */
const SAME_UNIT_RATIO = 2;

/** The scales that show all of the data. */
export function fitScales([left, bottom, right, top]: Box, { width, height }: Size): Scales {
  const [spanX, spanY] = [(right - left || 1) * ROOM, (top - bottom || 1) * ROOM];
  let [perPixelX, perPixelY] = [spanX / width, spanY / height];
  if (Math.max(spanX / spanY, spanY / spanX) < SAME_UNIT_RATIO) {
    perPixelX = perPixelY = Math.max(perPixelX, perPixelY);
  }
  const around = (middle: number, span: number) => [middle - span / 2, middle + span / 2];
  return {
    x: scaleLinear(around((left + right) / 2, perPixelX * width), [0, width]),
    y: scaleLinear(around((bottom + top) / 2, perPixelY * height), [height, 0]),
  };
}

export function zoomed({ x, y }: Scales, transform: ZoomTransform): Scales {
  return { x: transform.rescaleX(x), y: transform.rescaleY(y) };
}

export function visibleBox({ x, y }: Scales, { width, height }: Size): Box {
  return [x.invert(0), y.invert(height), x.invert(width), y.invert(0)];
}

export function transformTo(box: Box | null, { x, y }: Scales, { width, height }: Size): ZoomTransform {
  if (!box) return zoomIdentity;
  const [left, bottom, right, top] = [x(box[0]), y(box[1]), x(box[2]), y(box[3])];
  return zoomIdentity
    .translate(width / 2, height / 2)
    .scale(Math.min(width / (right - left), height / (bottom - top)))
    .translate(-(left + right) / 2, -(bottom + top) / 2);
}
