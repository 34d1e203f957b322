// Draws lines, rings and labels over either view, at places in the world.
import type { Point } from "../engine/types";
import { clamp } from "./maths";
import type { View } from "./view";

export const INK = "#1d2a24";

export const along = ({ x, y }: Point, angle: number, length: number): Point => ({
  x: x + length * Math.cos(angle),
  y: y + length * Math.sin(angle),
});

export function arc(
  { x, y }: Point,
  radius: number,
  from = 0,
  sweep = 2 * Math.PI,
  tallness = 1,
): Point[] {
  return Array.from({ length: 65 }, (_, i) => {
    const angle = from + (sweep * i) / 64;
    return { x: x + radius * Math.cos(angle), y: y + tallness * radius * Math.sin(angle) };
  });
}

/** It lasts for one drawing of the picture. */
export class Pen {
  private readonly labels: DOMRect[] = [];
  /** Of the picture, in pixels. */
  readonly width: number;
  readonly height: number;

  constructor(
    readonly context: CanvasRenderingContext2D,
    readonly view: View,
  ) {
    this.width = context.canvas.clientWidth;
    this.height = context.canvas.clientHeight;
  }

  shows(pixel: Point | null): pixel is Point {
    return (
      !!pixel && pixel.x >= 0 && pixel.y >= 0 && pixel.x <= this.width && pixel.y <= this.height
    );
  }

  path(points: Point[], lift = 0, path = new Path2D()): Path2D {
    let joined = false;
    for (const { x, y } of points) {
      const pixel = this.view.project(x, y, lift);
      if (pixel && joined) path.lineTo(pixel.x, pixel.y);
      else if (pixel) path.moveTo(pixel.x, pixel.y);
      joined = !!pixel;
    }
    return path;
  }

  stroke(path: Path2D, colour: string, width: number, dashes: number[] = []): void {
    this.context.strokeStyle = colour;
    this.context.lineWidth = width;
    this.context.setLineDash(dashes);
    this.context.stroke(path);
    this.context.setLineDash([]);
  }

  ring(pixel: Point | null, radius: number, colour: string): void {
    if (!pixel) return;
    const path = new Path2D();
    path.arc(pixel.x, pixel.y, radius, 0, 2 * Math.PI);
    this.stroke(path, colour, 2);
  }

  arrow(root: Point, tip: Point, colour: string): void {
    const angle = Math.atan2(tip.y - root.y, tip.x - root.x);
    const [left, right] = [along(tip, angle + 2.65, 9), along(tip, angle - 2.65, 9)];
    const path = new Path2D(
      `M${root.x} ${root.y}L${tip.x} ${tip.y}M${left.x} ${left.y}L${tip.x} ${tip.y}L${right.x} ${right.y}`,
    );
    this.stroke(path, "#fff", 6);
    this.stroke(path, colour, 3);
  }

  /** It moves down until it is clear of the others. */
  label(text: string, pixel: Point | null, colour: string): void {
    if (!this.shows(pixel)) return;
    const pen = this.context;
    const width = pen.measureText(text).width + 18;
    const box = new DOMRect(
      clamp(pixel.x - width / 2, 0, this.width - width),
      pixel.y - 9,
      width,
      18,
    );
    const hides = (other: DOMRect) =>
      box.left < other.right &&
      other.left < box.right &&
      box.top < other.bottom &&
      other.top < box.bottom;
    while (this.labels.some(hides)) box.y += 5;
    this.labels.push(box);
    pen.fillStyle = "#ffffffe0";
    pen.fillRect(box.x, box.y, box.width, box.height);
    pen.fillStyle = colour;
    pen.fillRect(box.x, box.y, 5, box.height);
    pen.fillStyle = INK;
    pen.fillText(text, box.x + width / 2 + 2, box.y + 10);
  }
}
