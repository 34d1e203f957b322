// Where some of the agents have lately been.
import type { Population } from "../engine/run";
import type { Point, WorldInfo } from "../engine/types";

const MOST_TRAILS = 200;
const MOST_POINTS = 60;

export class Trails {
  /** By id, oldest point first. */
  paths = new Map<number, Point[]>();

  /** `wanted` has a trail even when there are too many for all to. */
  extend(
    { ids, x, y }: Population,
    { width, height }: WorldInfo,
    wanted: number | undefined,
  ): void {
    const earlier = this.paths;
    const least = Math.max(width, height) / 600;
    const every = 2 ** Math.ceil(Math.log2(Math.max(1, ids.length / MOST_TRAILS)));
    this.paths = new Map();
    ids.forEach((id, row) => {
      if (id % every && id !== wanted) return;
      let path = earlier.get(id) ?? [];
      const last = path.at(-1);
      const gap = last ? Math.hypot(x[row] - last.x, y[row] - last.y) : least;
      if (gap > Math.min(width, height) / 12) path = []; // it went round a torus, or by an unknown way
      if (gap >= least) path.push({ x: x[row], y: y[row] });
      if (path.length > MOST_POINTS) path.shift();
      this.paths.set(id, path);
    });
  }
}
