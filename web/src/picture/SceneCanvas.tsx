import type { Size } from "../lib/size";
import type { Projection } from "./geometry";
import { paintLine } from "./lines";
import { paintCenters, paintOutline, paintPoints } from "./paint";
import type { Group, Scene } from "./scene";
import { useCanvas } from "./useCanvas";

interface Props {
  class: string;
  scene: Scene;
  groups: Group[];
  marked: boolean;
  size: Size;
  projections: Projection[];
}

export function SceneCanvas({ scene, groups, marked, size, projections, ...rest }: Props) {
  function paint(context: CanvasRenderingContext2D, dark: boolean) {
    const brushes = projections.map((projection) => ({ context, size, projection, dark }));
    for (const brush of brushes) {
      for (const group of groups) paintOutline(brush, group, marked);
      for (const group of groups) paintPoints(brush, scene, group);
      // Lines cover each other's whole length, so here the largest groups go on top.
      for (const { lines = [], color } of groups.toReversed())
        for (const line of lines) paintLine(brush, line, color);
    }
    for (const brush of brushes) paintCenters(brush, groups);
  }
  return <canvas ref={useCanvas(size, paint, [scene, groups, marked, projections])} {...rest} />;
}
