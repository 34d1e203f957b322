// Values laid over the ground: a map, a field's levels, or where a species has spent its time.
import { type Cells, cellsOver } from "./raster";
import type { WorldInfo } from "./types";
import type { World } from "./world";

export interface Layer {
  kind: "map" | "field" | "time";
  /** One of the scenario's layers, a field, or a species. */
  index: number;
}

export interface Grid extends Cells {
  layer: Layer;
  least: number;
  most: number;
}

/** A field is drawn again at each frame, and a map only when its band changes. */
const MOST_CELLS_ALONG = { field: 400, map: 2048 };
const TIME_CELLS_ALONG = 100;

export class Grids {
  private readonly cell: number;
  private readonly across: number;
  private readonly up: number;
  /** By species: the time spent in each cell. */
  seconds: (Float64Array | null)[];
  /** The least and most that each field has been seen at, so that its colours keep their meaning. */
  private readonly extremes: [number, number][];
  /** The latest that was read, with the address of its cells. */
  private lastMap: { address: number; grid: Grid } | null = null;

  constructor(
    private readonly world: World,
    { width, height }: WorldInfo,
  ) {
    const { species, fields } = world.model.info;
    this.cell = Math.max(width, height) / TIME_CELLS_ALONG;
    this.across = Math.ceil(width / this.cell);
    this.up = Math.ceil(height / this.cell);
    this.seconds = species.map(({ moves }) =>
      moves ? new Float64Array(this.across * this.up) : null,
    );
    this.extremes = fields.map(() => [Infinity, -Infinity]);
  }

  /** Counts the latest step where each agent now is. Time that a species sleeps through is left out. */
  spend(): void {
    this.seconds.forEach((seconds, species) => {
      const duration = seconds ? this.world.lived(species) : 0;
      if (!seconds || !duration) return;
      const xs = this.world.column(species, "x");
      const ys = this.world.column(species, "y");
      for (let i = 0; i < xs.length; i++) {
        const column = Math.floor(xs[i] / this.cell);
        const row = Math.floor(ys[i] / this.cell);
        if (column >= 0 && column < this.across && row >= 0 && row < this.up)
          seconds[row * this.across + column] += duration;
      }
    });
  }

  read(layer: Layer, about: WorldInfo): Grid | null {
    return this[layer.kind](layer, about);
  }

  /** Gives the same object for as long as nothing changes. */
  private map(layer: Layer, about: WorldInfo): Grid | null {
    const map = this.world.model.info.layers[layer.index];
    if (!map) return null;
    const address = this.world.layerCells(layer.index);
    if (this.lastMap?.address !== address || this.lastMap.grid.layer.index !== layer.index) {
      const all = this.world.floats(address, map.columns * map.rows);
      const cells = cellsOver(about, map, all, MOST_CELLS_ALONG.map);
      this.lastMap = { address, grid: { ...cells, layer, least: map.least, most: map.most } };
    }
    return this.lastMap.grid;
  }

  private time(layer: Layer): Grid | null {
    const seconds = this.seconds[layer.index];
    if (!seconds) return null;
    const most = seconds.reduce((a, b) => Math.max(a, b), 0);
    return {
      layer,
      across: this.across,
      up: this.up,
      box: { x: 0, y: 0, width: this.across * this.cell, height: this.up * this.cell },
      values: Float32Array.from(seconds),
      least: 0,
      most,
    };
  }

  private field(layer: Layer, about: WorldInfo): Grid | null {
    const field = about.fields[layer.index];
    if (!field) return null;
    const { across: columns, up: rows, cell: side } = field;
    const cells = cellsOver(
      { width: columns * side, height: rows * side },
      { west: 0, south: 0, side, side_north: side, columns, rows },
      this.world.floats(field.levels, columns * rows),
      MOST_CELLS_ALONG.field,
    );
    let [least, most] = this.extremes[layer.index];
    for (const value of cells.values) {
      least = Math.min(least, value);
      most = Math.max(most, value);
    }
    this.extremes[layer.index] = [least, most];
    return { ...cells, layer, least, most };
  }
}
