// The part of a raster that lies over the world, thinned to a size that can be drawn.
import type { Box, Point, Raster } from "./types";

/** Its rows go from south to north, and fill a box that may reach a little past the world. */
export interface Cells {
  across: number;
  up: number;
  box: Box;
  values: Float32Array;
}

/** A raster that falls short of the world by less than this share of a cell covers it. */
const SLACK = 1e-3;

/** The first of the cells along one axis that lie over the world, and how many do. */
function reach(corner: number, side: number, length: number): [number, number] {
  const first = Math.floor(-corner / side + SLACK);
  return [first, Math.max(1, Math.ceil((length - corner) / side - SLACK) - first)];
}

/** Each value is that of one of the raster's cells, so none is blended. It is NaN beyond them. */
export function cellsOver(
  world: Pick<Box, "width" | "height">,
  { west, south, side, side_north, columns, rows }: Raster,
  cells: Float32Array,
  mostAlong: number,
): Cells {
  const [firstColumn, wide] = reach(west, side, world.width);
  const [firstRow, tall] = reach(south, side_north, world.height);
  const stride = Math.ceil(Math.max(wide, tall) / mostAlong);
  const [across, up] = [Math.ceil(wide / stride), Math.ceil(tall / stride)];
  const middle = (block: number, count: number) =>
    Math.min(block * stride + ((stride - 1) >> 1), count - 1);
  const values = new Float32Array(across * up).fill(Number.NaN);
  for (let j = 0; j < up; j++) {
    const row = firstRow + middle(j, tall);
    for (let i = 0; i < across && row >= 0 && row < rows; i++) {
      const column = firstColumn + middle(i, wide);
      if (column >= 0 && column < columns) values[j * across + i] = cells[row * columns + column];
    }
  }
  const box = {
    x: west + firstColumn * side,
    y: south + firstRow * side_north,
    width: across * stride * side,
    height: up * stride * side_north,
  };
  return { across, up, box, values };
}

/** The point must be in their box. */
export function valueAt({ across, up, box, values }: Cells, { x, y }: Point): number {
  const column = Math.floor(((x - box.x) / box.width) * across);
  return values[Math.floor(((y - box.y) / box.height) * up) * across + column];
}
