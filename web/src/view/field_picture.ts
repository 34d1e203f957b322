// A grid of values as a picture to lay over the ground.
import type { Grid, Layer } from "../engine/grids";
import type { ModelInfo } from "../engine/types";
import { blend, type Colour, colourOf } from "./maths";

const BARE = "#d9c493";
/** From light to dark, so that it reads without its hues. */
const TIME = ["#fdf0a6", "#fb9b4b", "#cf3e63", "#6b1d7e", "#1b0c41"];

/** The colours of a layer, from its least to its most. */
export const rampOf = (layer: Layer, model: ModelInfo): string[] =>
  layer.kind === "time" ? TIME : [BARE, model.fields[layer.index].colour];

export function shareOf({ layer, least, most }: Grid, value: number): number {
  const share = most > least ? (value - least) / (most - least) : 1;
  return layer.kind === "time" ? Math.sqrt(share) : share;
}

export function pictureOf(grid: Grid, model: ModelInfo): HTMLCanvasElement {
  const { across, up, values, layer } = grid;
  const stops: Colour[] = rampOf(layer, model).map(colourOf);
  const image = new ImageData(across, up);
  values.forEach((value, i) => {
    const along = shareOf(grid, value) * (stops.length - 1);
    const stop = Math.min(Math.floor(along), stops.length - 2);
    const at = 4 * ((up - 1 - Math.floor(i / across)) * across + (i % across));
    image.data.set(blend(stops[stop], stops[stop + 1], along - stop), at);
    image.data[at + 3] = layer.kind === "time" && !value ? 0 : 205;
  });
  return canvasOf(image);
}

export function canvasOf(image: ImageData): HTMLCanvasElement {
  const canvas = Object.assign(document.createElement("canvas"), {
    width: image.width,
    height: image.height,
  });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}
