// How big each shape is, for the views.
import type { Species } from "../engine/types";
import type { Rig } from "../models/rig";
import { DESIGNS, type Triple } from "./designs";
import { glyphOf } from "./glyphs";
import { type Colour, colourOf } from "./maths";
import { paletteColour } from "./palette";

export interface Look {
  /** Empty for one that has a rig. */
  shape: string;
  rig?: Rig;
  /** Of the box round it, at a size of 1: forwards, up and sideways. */
  corners: Triple[];
  size: number;
  height: number;
  /** How much of the screen it takes, as a multiple of its size. */
  length: number;
  /** It is never drawn larger than life. */
  scenery: boolean;
  /** It faces the way that it was placed, and is never left out for being in the way. */
  built: boolean;
  /** Its outline on the map. */
  glyph: string;
  /** Each drive that is shown as a gauge has its own. */
  gaugeColour: string;
  /** By life stage. */
  colours: string[];
  coats: Colour[];
  /** How far above the ground it is drawn. */
  altitude: number;
}

const GAUGES = ["#ffd94a", "#ff6b57", "#6fd3ff"];

type Build = Pick<Look, "shape" | "size" | "height" | "length" | "built" | "corners">;

const cornersOf = ([xs, ys, zs]: number[][]): Triple[] =>
  xs.flatMap((x) => ys.flatMap((y) => zs.map((z): Triple => [x, y, z])));

function buildOfShape({ shape }: Species): Build {
  const { size, height, length, built = false, full } = DESIGNS[shape];
  const balls = full.flatMap((piece): [...Triple, number][] => {
    if ("tube" in piece) return piece.tube.map(([x, y, z, depth]) => [x, y, z, depth]);
    if ("lump" in piece) return [[...piece.lump, Math.max(...piece.radii)]];
    return piece.sheet.map((corner) => [...corner, 0]);
  });
  const ends = [0, 1, 2].map((axis) => [
    Math.min(...balls.map((ball) => ball[axis] - ball[3])),
    Math.max(...balls.map((ball) => ball[axis] + ball[3])),
  ]);
  return { shape, size, height, length, built, corners: cornersOf(ends) };
}

function buildOfRig({ plant }: Species, { size, box: { min, max } }: Rig): Build {
  const ends = [0, 1, 2].map((axis) => [min.getComponent(axis), max.getComponent(axis)]);
  const length = Math.max(...ends.map(([least, most]) => most - least));
  return { shape: "", size, height: max.y, length, built: !plant, corners: cornersOf(ends) };
}

const isScenery = ({ modelled, moves, shape }: Species): boolean =>
  modelled ? !moves : !!DESIGNS[shape].scenery;

export function lookOf(species: Species, all: Species[], span: number, rig?: Rig): Look {
  const colours = species.stages.length
    ? species.stages.map(({ colour }) => colour || species.colour)
    : [species.colour];
  const aloft = species.moves && (species.flies || species.shape === "bird");
  const scenery = isScenery(species);
  const kin = all.filter((other) => isScenery(other) === scenery);
  const gauges = [...new Set(all.map(({ gauge }) => gauge).filter(Boolean))];
  return {
    gaugeColour:
      GAUGES[gauges.indexOf(species.gauge)] ??
      paletteColour(Math.max(0, gauges.indexOf(species.gauge))),
    glyph: glyphOf(scenery, kin.indexOf(species)),
    ...(rig ? buildOfRig(species, rig) : buildOfShape(species)),
    rig,
    scenery,
    colours,
    coats: colours.map(colourOf),
    altitude: aloft ? Math.min(span / 30, 15) : 0,
  };
}
