// The shape and colour of the ground, from the engine's survey.
import type { Survey } from "../engine/service";
import type { WorldInfo } from "../engine/types";
import { blend, type Colour, clamp, colourOf, patches, ramp } from "./maths";

const GROUND = {
  lush: colourOf("#79a94c"),
  dry: colourOf("#b4bd62"),
  sand: colourOf("#e6d6a3"),
  floor: colourOf("#efe8d8"),
  crag: colourOf("#8f897a"),
};

/** In metres. A world this small is a laboratory's box, unless something grows in it. */
const LARGEST_BOX = 3;

/** Cells with no data are water even where a terrain gives no level. That lies just below the land. */
function waterLevel(given: number, heights: Float32Array, span: number): number {
  if (Number.isFinite(given) || !heights.some(Number.isNaN)) return given;
  const lowest = heights.reduce((least, height) => (height < least ? height : least), Infinity);
  return (Number.isFinite(lowest) ? lowest : 0) - span / 5000;
}

export class Relief {
  readonly width: number;
  readonly height: number;
  /** The longer side. */
  readonly span: number;
  readonly across: number;
  readonly up: number;
  readonly water: number;
  readonly hasWater: boolean;
  readonly indoors: boolean;
  readonly heights: Float32Array;
  /** How far the highest ground is above the lowest that is dry. */
  readonly rise: number;

  constructor(
    { across, up, heights }: Survey,
    { width, height, water: given, arena, building, terrain, fields }: WorldInfo,
  ) {
    const box = Math.max(width, height) <= LARGEST_BOX && !fields.length;
    this.indoors = (arena || building || box) && !terrain;
    this.width = width;
    this.height = height;
    this.span = Math.max(width, height);
    this.across = across;
    this.up = up;
    const water = waterLevel(given, heights, this.span);
    this.water = water;
    // Where other depths are known, water of unknown depth is the fringe of a shore.
    const guess = water - this.span / (heights.some((value) => value < water) ? 5000 : 100);
    this.heights = heights.map((value) => (Number.isNaN(value) ? guess : value));
    const lowest = this.heights.reduce((a, b) => Math.min(a, b));
    this.hasWater = lowest < water;
    this.rise = Math.max(
      this.heights.reduce((a, b) => Math.max(a, b)) - Math.max(lowest, water),
      0,
    );
  }

  /** On the same two triangles to a cell as the 3D view draws. */
  at(x: number, y: number): number {
    const u = clamp((x / this.width) * this.across, 0, this.across - 1e-6);
    const v = clamp((y / this.height) * this.up, 0, this.up - 1e-6);
    const [east, north] = [u % 1, v % 1];
    const first = Math.floor(v) * (this.across + 1) + Math.floor(u);
    const [a, b] = [this.heights[first], this.heights[first + 1]];
    const [c, d] = [this.heights[first + this.across + 1], this.heights[first + this.across + 2]];
    return east > north
      ? a + (b - a) * east + (d - b) * north
      : a + (d - c) * east + (c - a) * north;
  }

  /** The ground, or the water over it. */
  surface(x: number, y: number): number {
    return Math.max(this.at(x, y), this.water);
  }

  /** How much the ground rises for each metre in a direction. */
  slope(x: number, y: number, direction: number): number {
    const reach = this.width / this.across / 2;
    const [dx, dy] = [reach * Math.cos(direction), reach * Math.sin(direction)];
    return (this.surface(x + dx, y + dy) - this.surface(x - dx, y - dy)) / (2 * reach);
  }

  /** 0 on land and at the shore, and 1 where the water looks its deepest. */
  depth(height: number): number {
    return clamp((this.water - height) / Math.max(this.rise / 2, this.span / 200), 0, 1);
  }

  colour(x: number, y: number, height = this.at(x, y)): Colour {
    if (this.indoors) return GROUND.floor;
    const [u, v] = [x / this.span, y / this.span];
    const dryness = 0.65 * patches(7 * u, 7 * v) + 0.35 * patches(23 * u, 23 * v);
    const steepness = Math.hypot(this.slope(x, y, 0), this.slope(x, y, Math.PI / 2));
    const land = blend(
      blend(GROUND.lush, GROUND.dry, ramp(dryness, 0.3, 0.9)),
      GROUND.crag,
      ramp(steepness, 0.5, 0.9),
    );
    return this.hasWater
      ? blend(
          GROUND.sand,
          land,
          ramp(height - this.water, 0.04 * this.rise, 0.12 * this.rise + 1e-6),
        )
      : land;
  }
}
