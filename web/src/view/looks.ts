// How big each shape is, for the views.
import type { Species } from "../engine/types";
import { type Colour, colourOf } from "./maths";

/** `size` is in metres, for a species that gives none. `height` and `length` are multiples of a size. */
const SHAPES: Record<
  string,
  { size: number; height: number; length?: number; scenery?: boolean; built?: boolean }
> = {
  arrow: { size: 1, height: 0.3 },
  antelope: { size: 1.8, height: 0.95 },
  deer: { size: 1.8, height: 0.95 },
  sheep: { size: 1.1, height: 0.7 },
  cow: { size: 2.4, height: 0.65 },
  hare: { size: 0.6, height: 0.7 },
  mouse: { size: 0.09, height: 0.35 },
  wolf: { size: 1.5, height: 0.62 },
  fox: { size: 1, height: 0.5 },
  bird: { size: 0.5, height: 0.3 },
  fish: { size: 0.4, height: 0.3 },
  person: { size: 0.6, height: 2.9, length: 2.2 },
  tree: { size: 0.7, height: 11, length: 7, scenery: true },
  bush: { size: 1.5, height: 0.8, scenery: true },
  rock: { size: 2, height: 0.6, scenery: true },
  pyramid: { size: 40, height: 0.5, scenery: true, built: true },
  temple: { size: 20, height: 0.6, scenery: true, built: true },
  hall: { size: 25, height: 0.3, scenery: true, built: true },
  hut: { size: 7, height: 0.65, scenery: true, built: true },
  tower: { size: 8, height: 2, scenery: true, built: true },
  stela: { size: 1.5, height: 1.8, scenery: true, built: true },
  grass: { size: 0.1, height: 2.8, scenery: true },
  cereal: { size: 0.12, height: 6, scenery: true },
  bellflower: { size: 0.1, height: 5, scenery: true },
};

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
  /** By life stage. */
  colours: string[];
  coats: Colour[];
  /** How far above the ground it is drawn. */
  altitude: number;
}

export function lookOf(species: Species, span: number): Look {
  const colours = species.stages.length
    ? species.stages.map(({ colour }) => colour || species.colour)
    : [species.colour];
  const aloft = species.moves && (species.flies || species.shape === "bird");
  return {
    shape: species.shape,
    length: 1,
    scenery: false,
    built: false,
    ...SHAPES[species.shape],
    colours,
    coats: colours.map(colourOf),
    altitude: aloft ? Math.min(span / 30, 15) : 0,
  };
}
