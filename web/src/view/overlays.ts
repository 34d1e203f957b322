// The engine's overlays. Boxes lie on the ground, and the rest is drawn over the view.
import { type Overlay, STROKE_FLOATS } from "../engine/types";
import type { GroundPicture } from "./field_picture";
import type { Relief } from "./relief";

/** The engine's own, so that an owner has one colour here and in the report. */
export const OWNERS = [
  "#0072b2",
  "#d55e00",
  "#009e73",
  "#cc79a7",
  "#e69f00",
  "#56b4e9",
  "#555555",
  "#c9bb1e",
];
const FLOOR_PIXELS = 976;

export interface Stroke {
  shape: Overlay["kinds"][number]["shape"];
  colour: string;
  opacity: number;
  x: number;
  y: number;
  toX: number;
  toY: number;
  size: number;
}

export function strokesOf({ kinds, strokes }: Overlay): Stroke[] {
  return Array.from({ length: strokes.length / STROKE_FLOATS }, (_, i) => {
    const [kind, owner, x, y, toX, toY, size, faded] = strokes.subarray(
      STROKE_FLOATS * i,
      STROKE_FLOATS * (i + 1),
    );
    const { shape, colour } = kinds[kind];
    return {
      shape,
      colour: colour || OWNERS[owner % OWNERS.length],
      opacity: 1 - 0.9 * faded,
      x,
      y,
      toX,
      toY,
      size,
    };
  });
}

/** A picture of the whole world, with the boxes painted over `under`. */
export function paintBoxes(
  boxes: Stroke[],
  { width, height, span }: Relief,
  under: GroundPicture | null,
): GroundPicture {
  const scale = FLOOR_PIXELS / span;
  const canvas = Object.assign(document.createElement("canvas"), {
    width: Math.ceil(width * scale),
    height: Math.ceil(height * scale),
  });
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  if (under) {
    const { box } = under;
    const top = (height - box.y - box.height) * scale;
    pen.imageSmoothingEnabled = false;
    pen.drawImage(under.canvas, box.x * scale, top, box.width * scale, box.height * scale);
  }
  for (const { colour, opacity, x, y, toX, toY } of boxes) {
    const [left, top] = [Math.round(x * scale), Math.round((height - toY) * scale)];
    pen.fillStyle = colour;
    pen.globalAlpha = opacity;
    pen.fillRect(
      left,
      top,
      Math.max(1, Math.round(toX * scale) - left),
      Math.max(1, Math.round((height - y) * scale) - top),
    );
  }
  return { canvas, box: { x: 0, y: 0, width, height } };
}
