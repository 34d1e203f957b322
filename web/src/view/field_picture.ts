// A grid of values as a picture to lay over the ground.
import type { Grid, Layer } from "../engine/grids";
import type { Box, ModelInfo } from "../engine/types";
import { blend, type Colour, colourOf } from "./maths";

/** What lies on the ground, and where. */
export interface GroundPicture {
  canvas: HTMLCanvasElement;
  box: Box;
}

export const NO_DATA = "#8e959b";
const BARE = "#d9c493";
/** The report's own. */
const PALEST = "#f3efdc";
/** From light to dark, so that it reads without its hues. */
const TIME = ["#fdf0a6", "#fb9b4b", "#cf3e63", "#6b1d7e", "#1b0c41"];
const SHADES = 256;

/** The colours of a quantity, from its least to its most. */
export function rampOf({ kind, index }: Layer, model: ModelInfo): string[] {
  if (kind === "map") return [PALEST, model.layers[index].colour];
  return kind === "time" ? TIME : [BARE, model.fields[index].colour];
}

export function shareOf({ layer, least, most }: Grid, value: number): number {
  const share = most > least ? (value - least) / (most - least) : 1;
  return layer.kind === "time" ? Math.sqrt(share) : share;
}

function paletteOf(grid: Grid, model: ModelInfo): (value: number) => Colour | undefined {
  const classes = grid.layer.kind === "map" ? model.layers[grid.layer.index].classes : [];
  if (classes.length) {
    const colours = new Map(
      classes.toReversed().map(({ code, colour }) => [code, colourOf(colour)]),
    );
    return (code) => colours.get(code);
  }
  const stops = rampOf(grid.layer, model).map(colourOf);
  const shades = Array.from({ length: SHADES + 1 }, (_, shade) => {
    const along = (shade / SHADES) * (stops.length - 1);
    const stop = Math.min(Math.floor(along), stops.length - 2);
    return blend(stops[stop], stops[stop + 1], along - stop);
  });
  return (value) => shades[Math.round(SHADES * shareOf(grid, value))];
}

/** A map hides the ground, so that its colours are those of its legend. */
export function pictureOf(grid: Grid, model: ModelInfo): GroundPicture {
  const { across, up, values, layer, box } = grid;
  const [colourAt, noData] = [paletteOf(grid, model), colourOf(NO_DATA)];
  const image = new ImageData(across, up);
  const { data } = image;
  values.forEach((value, i) => {
    const at = 4 * ((up - 1 - Math.floor(i / across)) * across + (i % across));
    const colour = (!Number.isNaN(value) && colourAt(value)) || noData;
    for (let channel = 0; channel < 3; channel++) data[at + channel] = colour[channel];
    data[at + 3] = layer.kind === "map" ? 255 : layer.kind === "time" && !value ? 0 : 205;
  });
  return { canvas: canvasOf(image), box };
}

export function canvasOf(image: ImageData): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement("canvas"), {
    width: image.width,
    height: image.height,
  });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}
