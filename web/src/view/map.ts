// The view from above, which needs no WebGL.
import type { Point } from "../engine/types";
import type { Crowd } from "./crowd";
import { canvasOf, type GroundPicture } from "./field_picture";
import type { Gaze } from "./gaze";
import { blend, type Colour, clamp, colourOf } from "./maths";
import type { Relief } from "./relief";
import type { Tableau } from "./tableau";
import { fit, type View } from "./view";

/** Along the longer side. Plain ground has no edges to keep sharp. */
const GROUND_PIXELS = { varied: 600, plain: 150 };
const MOST_GLYPHS = 5000;
export const WATER = { shallow: "#8fd6d2", deep: "#2f76a8" };
export const WALLS = { opaque: "#5c5348", clear: "#a58a5f" };

const [SHALLOW, DEEP] = [WATER.shallow, WATER.deep].map(colourOf);
const SUNLIGHT: Colour = [255, 255, 235];
const SHADOW: Colour = [20, 40, 40];

type Brush = (colour: Colour, opacity: number) => void;

function paintGround(
  relief: Relief,
  paint: (x: number, y: number, brush: Brush) => void,
): HTMLCanvasElement {
  const pixel = relief.span / (relief.plain ? GROUND_PIXELS.plain : GROUND_PIXELS.varied);
  const [columns, rows] = [relief.width, relief.height].map((side) => Math.ceil(side / pixel));
  const data = new Uint8ClampedArray(4 * columns * rows);
  let at = 0;
  const brush: Brush = (colour, opacity) => {
    for (let channel = 0; channel < 3; channel++) data[at + channel] = colour[channel];
    data[at + 3] = 255 * opacity;
  };
  for (let row = 0; row < rows; row++)
    for (let column = 0; column < columns; column++, at += 4)
      paint((column + 0.5) * pixel, relief.height - (row + 0.5) * pixel, brush);
  return canvasOf(new ImageData(data, columns));
}

const groundOf = (relief: Relief): HTMLCanvasElement =>
  paintGround(relief, (x, y, brush) => {
    const height = relief.at(x, y);
    if (height < relief.water) brush(blend(SHALLOW, DEEP, relief.depth(height)), 1);
    else brush(relief.colour(x, y, height), 1);
  });

/** The light on the hills. */
const shadingOf = (relief: Relief): HTMLCanvasElement =>
  paintGround(relief, (x, y, brush) => {
    if (relief.at(x, y) < relief.water) return;
    const lit = clamp(1.2 * relief.slopeAlong(x, y, Math.SQRT1_2, -Math.SQRT1_2), -0.3, 0.3);
    brush(lit > 0 ? SUNLIGHT : SHADOW, Math.abs(lit));
  });

export class MapView implements View {
  private pen!: CanvasRenderingContext2D;
  private width = 1;
  private height = 1;
  private centre: Point = { x: 0, y: 0 };
  /** Pixels in a metre. */
  scale = 1;
  private ground: {
    relief: Relief;
    picture: HTMLCanvasElement;
    shading: HTMLCanvasElement;
  } | null = null;

  constructor(private readonly canvas: HTMLCanvasElement) {}

  resize(width: number, height: number): void {
    [this.width, this.height] = [width, height];
    this.pen = fit(this.canvas, width, height);
  }

  project(x: number, y: number): Point {
    return {
      x: this.width / 2 + (x - this.centre.x) * this.scale,
      y: this.height / 2 - (y - this.centre.y) * this.scale,
    };
  }

  metresAPixel(): number {
    return 1 / this.scale;
  }

  locate({ x, y }: Point): Point {
    return {
      x: this.centre.x + (x - this.width / 2) / this.scale,
      y: this.centre.y - (y - this.height / 2) / this.scale,
    };
  }

  draw(tableau: Tableau, gaze: Gaze): void {
    this.centre = { x: gaze.x, y: gaze.y };
    this.scale = Math.min(this.width, this.height) / gaze.distance;
    this.drawGround(tableau);
    this.pen.fillStyle = `rgb(10 20 60 / ${0.6 * (1 - tableau.daylight)})`;
    this.pen.fillRect(0, 0, this.width, this.height);
    for (const scenery of [true, false])
      for (const crowd of tableau.crowds)
        if (crowd.look.scenery === scenery) this.drawCrowd(tableau, crowd);
  }

  private drawGround({ relief, picture, frame, obstructions }: Tableau): void {
    const pen = this.pen;
    const scale = this.scale;
    const corner = this.project(0, relief.height);
    const whole = [corner.x, corner.y, relief.width * scale, relief.height * scale] as const;
    if (!this.ground?.relief.equals(relief))
      this.ground = { relief, picture: groundOf(relief), shading: shadingOf(relief) };
    this.ground.relief = relief;
    const island = [0, relief.width].every((x) =>
      [0, relief.height].every((y) => relief.at(x, y) < relief.water),
    );
    pen.fillStyle = island ? WATER.deep : "#dfe5df";
    pen.fillRect(0, 0, this.width, this.height);
    pen.drawImage(this.ground.picture, ...whole);
    // A map hides the ground, so the hills are shaded over it.
    const onMap = frame.grid?.layer.kind === "map";
    if (!onMap) pen.drawImage(this.ground.shading, ...whole);
    if (picture) this.drawPicture(picture, whole);
    if (onMap) pen.drawImage(this.ground.shading, ...whole);
    for (const { x, y, toX, toY, colour } of obstructions) {
      const top = this.project(x, toY);
      pen.fillStyle = colour;
      pen.fillRect(top.x, top.y, (toX - x) * scale + 0.5, (toY - y) * scale + 0.5);
    }
    for (const wall of frame.about.walls) {
      const [from, to] = [this.project(wall.x, wall.y), this.project(wall.to_x, wall.to_y)];
      pen.strokeStyle = wall.opaque ? WALLS.opaque : WALLS.clear;
      pen.lineWidth = Math.max(2, wall.thickness * scale);
      pen.stroke(new Path2D(`M${from.x} ${from.y}L${to.x} ${to.y}`));
    }
  }

  /** `whole` is the world, in pixels. */
  private drawPicture(
    { canvas, box }: GroundPicture,
    whole: readonly [number, number, number, number],
  ): void {
    const { pen, scale } = this;
    const corner = this.project(box.x, box.y + box.height);
    pen.save();
    pen.beginPath();
    pen.rect(...whole);
    pen.clip();
    pen.imageSmoothingEnabled = false;
    pen.drawImage(canvas, corner.x, corner.y, box.width * scale, box.height * scale);
    pen.restore();
  }

  private drawCrowd(tableau: Tableau, crowd: Crowd): void {
    const glyph = new Path2D(crowd.look.glyph);
    const { pen, scale } = this;
    const { shown, look } = crowd;
    const magnify = tableau.magnifier(crowd);
    const plain = pen.getTransform();
    pen.strokeStyle = look.scenery ? "#0005" : "#fff";
    for (let row = 0; row < crowd.count; row++) {
      const { x, y } = this.project(shown.x[row], shown.y[row]);
      const size = crowd.size(row);
      const pixels = size * look.length * magnify(size, 1 / scale) * scale;
      if (x < -pixels || y < -pixels || x > this.width + pixels || y > this.height + pixels)
        continue;
      pen.fillStyle = look.colours[crowd.stage(row)];
      if (crowd.count > MOST_GLYPHS && pixels < 8) {
        pen.fillRect(x - 1, y - 1, 2, 2);
        continue;
      }
      const [cos, sin] = [
        pixels * Math.cos(shown.heading[row]),
        pixels * Math.sin(shown.heading[row]),
      ];
      pen.transform(cos, -sin, sin, cos, x, y);
      pen.lineWidth = Math.min(2 / pixels, 0.14);
      pen.stroke(glyph);
      pen.fill(glyph);
      pen.setTransform(plain);
    }
  }
}
