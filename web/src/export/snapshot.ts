import type { Cluster } from "../api/types";
import { formatCount } from "../lib/format";

type Context = CanvasRenderingContext2D;

/** `amount` is its size in words, where that is no count of rows. */
type Entry = Cluster & { amount?: string };

const SCALE = 2;
/** Browsers refuse canvases much larger than this. */
const MOST_PIXELS_ACROSS = 16_000;
const LEGEND = { width: 340, line: 24, margin: 20, count: 72 };

const fontOf = (style: CSSStyleDeclaration) => `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;

/** Word by word, each where the browser put it. */
function paintText(context: Context, node: Text, style: CSSStyleDeclaration) {
  const range = document.createRange();
  Object.assign(context, {
    font: fontOf(style),
    fillStyle: style.color,
    textAlign: "left",
    textBaseline: "middle",
  });
  for (const { 0: word, index } of node.data.matchAll(/\S+/g)) {
    range.setStart(node, index);
    range.setEnd(node, index + word.length);
    // A word that is broken over lines goes letter by letter.
    let at = index;
    for (const piece of range.getClientRects().length > 1 ? [...word] : [word]) {
      range.setStart(node, at);
      at += piece.length;
      range.setEnd(node, at);
      const { left, top, width, height } = range.getBoundingClientRect();
      context.fillText(piece, left, top + height / 2 + 0.5, width);
    }
  }
}

/** The lines and texts that a plot's axes are made of. */
function paintAxes(context: Context, svg: SVGSVGElement) {
  for (const shape of svg.querySelectorAll<SVGLineElement | SVGTextElement>("line, text")) {
    const style = getComputedStyle(shape);
    const { a, b, c, d, e, f } = shape.getScreenCTM() ?? new DOMMatrix();
    const { x, y, width, height } = shape.getBBox();
    context.save();
    context.transform(a, b, c, d, e, f);
    if (shape instanceof SVGLineElement) {
      context.fillStyle = style.stroke;
      context.fillRect(x, y, width || 1, height || 1);
    } else {
      Object.assign(context, {
        font: fontOf(style),
        fillStyle: style.fill,
        textAlign: "left",
        textBaseline: "middle",
      });
      context.fillText(shape.textContent ?? "", x, y + height / 2);
    }
    context.restore();
  }
}

function paint(context: Context, element: Element) {
  const style = getComputedStyle(element);
  if (style.display === "none" || element.matches("[data-unprinted], [role=tooltip], [role=alert]")) return;
  if (element instanceof SVGSVGElement) return paintAxes(context, element);
  const { left, top, width, height } = element.getBoundingClientRect();
  const border = element instanceof HTMLTableCellElement ? element.clientTop : 0;
  const radius = Math.min(Number.parseFloat(style.borderRadius) || 0, height / 2);
  context.save();
  context.globalAlpha *= Number(style.opacity);
  context.beginPath();
  context.roundRect(left + border, top + border, width - 2 * border, height - 2 * border, radius);
  context.fillStyle = style.backgroundColor;
  context.fill();
  // A map's scale bar is its bottom border.
  const rule = border ? 0 : Number.parseFloat(style.borderBottomWidth);
  context.fillStyle = style.borderBottomColor;
  context.fillRect(left, top + height - rule, width, rule);
  if (style.overflow === "hidden") context.clip();
  if (element instanceof HTMLCanvasElement && width > 0) context.drawImage(element, left, top, width, height);
  for (const child of element.childNodes) {
    if (child instanceof Element) paint(context, child);
    else if (child instanceof Text) paintText(context, child, style);
  }
  context.restore();
}

function paintLegend(context: Context, clusters: Entry[], left: number, height: number) {
  const { width, line, margin, count } = LEGEND;
  const { color: ink, fontFamily } = getComputedStyle(document.body);
  const room = Math.floor((height - 2 * margin) / line);
  const listed = clusters.length > room ? clusters.slice(0, room - 1) : clusters;
  const lineAt = (index: number) => margin + line * (index + 0.5);
  const [start, end] = [left + margin + 18, left + width - margin];
  Object.assign(context, { font: `13px ${fontFamily}`, textBaseline: "middle" });
  for (const [index, { name, color, size, amount = formatCount(size) }] of listed.entries()) {
    context.beginPath();
    context.arc(left + margin + 5, lineAt(index), 5, 0, 2 * Math.PI);
    context.fillStyle = color;
    context.fill();
    context.fillStyle = ink;
    const letters = [...name];
    while (context.measureText(letters.join("")).width > end - count - start) letters.splice(-2, 2, "…");
    context.fillText(letters.join(""), start, lineAt(index));
    context.fillText(amount, end - context.measureText(amount).width, lineAt(index));
  }
  const more = clusters.length - listed.length;
  if (more > 0) context.fillText(`and ${formatCount(more)} more`, start, lineAt(listed.length));
}

/** An element as a PNG, just as it is on show, with a legend of these clusters beside it. */
export function snapshot(element: HTMLElement, legend: Entry[]): Promise<Blob> {
  element.classList.add("unscrolled");
  const canvas = document.createElement("canvas");
  try {
    const { left, top, width, height } = element.getBoundingClientRect();
    // A plot's frame and its topmost tick reach a little above it.
    const headroom = element.querySelector("svg.axes") ? LEGEND.margin : 0;
    const whole = width + (legend.length > 0 ? LEGEND.width : 0);
    const scale = Math.min(SCALE, MOST_PIXELS_ACROSS / whole);
    Object.assign(canvas, { width: whole * scale, height: (height + headroom) * scale });
    const context = canvas.getContext("2d") as Context;
    context.fillStyle = getComputedStyle(element.closest(".workspace") ?? document.body).backgroundColor;
    context.fillRect(0, 0, canvas.width, canvas.height);
    context.scale(scale, scale);
    paintLegend(context, legend, width, height);
    context.translate(-left, headroom - top);
    paint(context, element);
  } finally {
    element.classList.remove("unscrolled");
  }
  return new Promise((resolve, reject) =>
    canvas.toBlob((blob) =>
      blob ? resolve(blob) : reject(new Error("The picture is too large for this browser.")),
    ),
  );
}
