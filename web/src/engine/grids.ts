// Values laid over the ground: a field's levels, or where a species has spent its time.
import type { WorldInfo } from "./types";
import type { World } from "./world";

export interface Layer {
  kind: "field" | "time";
  /** A field, or a species. */
  index: number;
}

/** Its rows go from south to north. It may reach a little past the world. */
export interface Grid {
  layer: Layer;
  across: number;
  up: number;
  cell: number;
  values: Float32Array;
  least: number;
  most: number;
}

const MOST_CELLS_ALONG = 400;
const TIME_CELLS_ALONG = 100;

export class Grids {
  private readonly cell: number;
  private readonly across: number;
  private readonly up: number;
  private readonly seconds: (Float64Array | null)[];
  /** The least and most that each field has been seen at, so that its colours keep their meaning. */
  private readonly extremes: [number, number][];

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

  /** Counts every agent as having been where it is for this long. */
  spend(duration: number): void {
    this.seconds.forEach((seconds, species) => {
      if (!seconds) return;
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
    return layer.kind === "field" ? this.field(layer, about) : this.time(layer);
  }

  private time(layer: Layer): Grid | null {
    const seconds = this.seconds[layer.index];
    if (!seconds) return null;
    const most = seconds.reduce((a, b) => Math.max(a, b), 0);
    return {
      layer,
      across: this.across,
      up: this.up,
      cell: this.cell,
      values: Float32Array.from(seconds),
      least: 0,
      most,
    };
  }

  private field(layer: Layer, about: WorldInfo): Grid | null {
    const field = about.fields[layer.index];
    if (!field) return null;
    const levels = this.world.floats(field.levels, field.across * field.up);
    const stride = Math.ceil(Math.max(field.across, field.up) / MOST_CELLS_ALONG);
    const across = Math.ceil(field.across / stride);
    const up = Math.ceil(field.up / stride);
    const values = new Float32Array(across * up).map(
      (_, i) => levels[Math.floor(i / across) * stride * field.across + (i % across) * stride],
    );
    let [least, most] = this.extremes[layer.index];
    for (const value of values) {
      least = Math.min(least, value);
      most = Math.max(most, value);
    }
    this.extremes[layer.index] = [least, most];
    return { layer, across, up, cell: field.cell * stride, values, least, most };
  }
}
