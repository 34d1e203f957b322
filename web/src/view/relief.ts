// The shape and colour of the ground, from the engine's survey.
import type { Cover, Survey } from "../engine/scenery";
import type { WorldInfo } from "../engine/types";
import { blend, type Colour, clamp, colourOf, patches, ramp } from "./maths";

const BEACH = colourOf("#e6d6a3");
const CRAG = colourOf("#8f897a");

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
  readonly covers: Survey["covers"];
  /** That of the world as a whole. */
  readonly cover: Cover;
  readonly heights: Float32Array;
  /** How far the highest ground is above the lowest that is dry. */
  readonly rise: number;
  /** It is flat and dry, and has one cover. */
  readonly plain: boolean;
  /** The two that each cover shades between. */
  private readonly shades: Map<Cover, Colour[]>;

  constructor({ across, up, heights, covers }: Survey, { width, height, water: given }: WorldInfo) {
    this.covers = covers;
    this.shades = new Map(
      covers.kinds.map((cover) => [cover, [cover.colour, cover.patches].map(colourOf)]),
    );
    this.cover = covers.kinds[covers.usual];
    this.indoors = this.cover.name === "floor";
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
    this.plain =
      !this.rise && !this.hasWater && covers.cells.every((cell) => cell === covers.usual);
  }

  /** The pictures of the ground are slow to paint, so a run that starts again on the same ground keeps them. */
  equals(other: Relief): boolean {
    const outline = ({ width, height, across, water, covers: { cells, ...kinds } }: Relief) =>
      JSON.stringify([width, height, across, water, kinds, cells.length]);
    return (
      this === other ||
      (outline(this) === outline(other) &&
        this.heights.every((height, i) => height === other.heights[i]) &&
        this.covers.cells.every((cell, i) => cell === other.covers.cells[i]))
    );
  }

  /** On the same two triangles to a cell as the 3D view draws. */
  at(x: number, y: number): number {
    const u = clamp((x / this.width) * this.across, 0, this.across - 1e-6);
    const v = clamp((y / this.height) * this.up, 0, this.up - 1e-6);
    const east = u - Math.floor(u);
    const north = v - Math.floor(v);
    const first = Math.floor(v) * (this.across + 1) + Math.floor(u);
    const a = this.heights[first];
    const b = this.heights[first + 1];
    const c = this.heights[first + this.across + 1];
    const d = this.heights[first + this.across + 2];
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
    return this.slopeAlong(x, y, Math.cos(direction), Math.sin(direction));
  }

  /** The same, along a unit vector. */
  slopeAlong(x: number, y: number, east: number, north: number): number {
    if (!this.rise) return 0;
    const reach = this.width / this.across / 2;
    const ahead = this.surface(x + reach * east, y + reach * north);
    return (ahead - this.surface(x - reach * east, y - reach * north)) / (2 * reach);
  }

  /** 0 on land and at the shore, and 1 where the water looks its deepest. */
  depth(height: number): number {
    return clamp((this.water - height) / Math.max(this.rise / 2, this.span / 200), 0, 1);
  }

  coverAt(x: number, y: number): Cover {
    const column = clamp(Math.floor((x / this.width) * this.across), 0, this.across - 1);
    const row = clamp(Math.floor((y / this.height) * this.up), 0, this.up - 1);
    return this.covers.kinds[this.covers.cells[row * this.across + column]];
  }

  colour(x: number, y: number, height = this.at(x, y), cover = this.coverAt(x, y)): Colour {
    const u = x / this.span;
    const v = y / this.span;
    const dryness = 0.65 * patches(7 * u, 7 * v) + 0.35 * patches(23 * u, 23 * v);
    const steepness = Math.sqrt(
      this.slopeAlong(x, y, 1, 0) ** 2 + this.slopeAlong(x, y, 0, 1) ** 2,
    );
    const shades = this.shades.get(cover) as Colour[];
    const land = blend(
      blend(shades[0], shades[1], ramp(dryness, 0.3, 0.9)),
      CRAG,
      ramp(steepness, 0.5, 0.9),
    );
    return this.hasWater
      ? blend(BEACH, land, ramp(height - this.water, 0.04 * this.rise, 0.12 * this.rise + 1e-6))
      : land;
  }
}
