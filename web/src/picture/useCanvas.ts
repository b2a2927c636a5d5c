import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Size } from "../lib/size";
import { useDark } from "../lib/theme";

/** The ref for a canvas that is cleared and painted, in CSS pixels, whenever `inputs` or the theme change. */
export function useCanvas(
  size: Size,
  paint: (context: CanvasRenderingContext2D, dark: boolean) => void,
  inputs: unknown[],
) {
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
    paint(context, dark);
  }, [...inputs, size, dark, fonts]);

  return ref;
}
