import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Size } from "../lib/size";
import { useDark } from "../lib/theme";
import type { Projection } from "./geometry";
import { paintCenters, paintOutline, paintPoints } from "./paint";
import type { Group, Scene } from "./scene";

interface Props {
  class: string;
  scene: Scene;
  groups: Group[];
  marked: boolean;
  size: Size;
  projections: Projection[];
}

export function SceneCanvas({ scene, groups, marked, size, projections, ...rest }: Props) {
  const ref = useRef<HTMLCanvasElement>(null);
  const dark = useDark();
  // A canvas does not draw again by itself when the font arrives.
  const [fonts, setFonts] = useState<FontFaceSet>();
  useEffect(() => void document.fonts.ready.then(setFonts), []);

  useLayoutEffect(() => {
    const canvas = ref.current;
    const context = canvas?.getContext("2d");
    if (!canvas || !context) return;
    const width = Math.round(size.width * devicePixelRatio);
    const height = Math.round(size.height * devicePixelRatio);
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    context.clearRect(0, 0, size.width, size.height);
    const brushes = projections.map((projection) => ({ context, size, projection, dark }));
    for (const brush of brushes) {
      for (const group of groups) paintOutline(brush, group, marked);
      for (const group of groups) paintPoints(brush, scene, group);
    }
    for (const brush of brushes) paintCenters(brush, groups);
  }, [scene, groups, marked, size, projections, dark, fonts]);

  return <canvas ref={ref} {...rest} />;
}
