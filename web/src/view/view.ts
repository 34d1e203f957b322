// What the map and the 3D view have in common.
import type { Agent, Point } from "../engine/types";
import type { Gaze } from "./gaze";
import type { Tableau } from "./tableau";

export interface View {
  /** Pixels in a metre, as last drawn, if that is the same everywhere. */
  readonly scale?: number;
  resize(width: number, height: number): void;
  /** `walker` is the agent whose eyes to look through. */
  draw(tableau: Tableau, gaze: Gaze, walker: Agent | null): void;
  /** The pixel of a point that is `lift` above the ground, as last drawn; null if it is behind the eye. */
  project(x: number, y: number, lift?: number): Point | null;
  /** How much a pixel covers at that point. */
  metresAPixel(x: number, y: number, lift: number): number;
  /** The point of the ground at a pixel. */
  locate(pixel: Point): Point | null;
}

/** Sizes a canvas for the screen's own pixels, and gives a context that counts in the page's. */
export function fit(
  canvas: HTMLCanvasElement,
  width: number,
  height: number,
): CanvasRenderingContext2D {
  canvas.width = Math.round(width * devicePixelRatio);
  canvas.height = Math.round(height * devicePixelRatio);
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  pen.scale(devicePixelRatio, devicePixelRatio);
  pen.lineJoin = pen.lineCap = "round";
  return pen;
}
