// How big each shape is, for the views.
import type { Species } from "../engine/types";
import { DESIGNS } from "./designs";
import { glyphOf } from "./glyphs";
import { type Colour, colourOf } from "./maths";
import { paletteColour } from "./palette";

export interface Look {
  shape: string;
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

export function lookOf(species: Species, all: Species[], span: number): Look {
  const colours = species.stages.length
    ? species.stages.map(({ colour }) => colour || species.colour)
    : [species.colour];
  const aloft = species.moves && (species.flies || species.shape === "bird");
  const { size, height, length, scenery = false, built = false } = DESIGNS[species.shape];
  const kin = all.filter(({ shape }) => !!DESIGNS[shape].scenery === scenery);
  const gauges = [...new Set(all.map(({ gauge }) => gauge).filter(Boolean))];
  return {
    gaugeColour:
      GAUGES[gauges.indexOf(species.gauge)] ??
      paletteColour(Math.max(0, gauges.indexOf(species.gauge))),
    glyph: glyphOf(scenery, kin.indexOf(species)),
    shape: species.shape,
    size,
    height,
    length,
    scenery,
    built,
    colours,
    coats: colours.map(colourOf),
    altitude: aloft ? Math.min(span / 30, 15) : 0,
  };
}
