// The track of one animal of each species, kept at every step, to be seen beside the real ones.
import type { Agent, Overlay, Point, WorldInfo } from "./types";
import type { World } from "./world";

/** The engine's overlay, and the lab's own that goes with it. */
export const REAL_TRACKS = "real tracks";
export const SIMULATED_TRACKS = "simulated tracks";

const MOST_STEPS = 5000;
const LINE_WIDTH = 1.25;

export class Tracks {
  /** By species. Each follows its first animal, and ends when that dies. */
  tracks: { id: number | undefined; points: Point[] }[];

  constructor(
    private readonly world: World,
    private readonly about: WorldInfo,
  ) {
    this.tracks = world.model.info.species.map(() => ({ id: undefined, points: [] }));
    this.extend();
  }

  extend(): void {
    const { world } = this;
    this.tracks.forEach((track, species) => {
      if (!world.model.info.species[species].moves) return;
      const ids = world.ids(species);
      if (ids.length) track.id ??= ids.reduce((a, b) => Math.min(a, b));
      const row = ids.indexOf(track.id ?? -1);
      if (row < 0) return;
      const [x, y] = ["x", "y"].map((axis) => world.column(species, axis)[row]);
      if (track.points.push({ x, y }) > MOST_STEPS + 1) track.points.shift();
    });
  }

  get agents(): Agent[] {
    return this.tracks.flatMap(({ id }, species) => (id === undefined ? [] : { species, id }));
  }

  overlay(): Overlay {
    const { width, height, edges } = this.about;
    const { species } = this.world.model.info;
    const kinds: Overlay["kinds"] = [];
    const strokes = this.tracks.flatMap(({ points }, i) => {
      if (!points.length) return [];
      const label = `track of a simulated ${species[i].name}`;
      const kind = kinds.push({ shape: "line", label, colour: species[i].colour }) - 1;
      return points.slice(1).flatMap((to, step) => {
        const { x, y } = points[step];
        const wraps =
          edges === "torus" && (Math.abs(to.x - x) > width / 2 || Math.abs(to.y - y) > height / 2);
        return wraps ? [] : [kind, 0, x, y, to.x, to.y, LINE_WIDTH, 0];
      });
    });
    return { kinds, strokes: Float32Array.from(strokes) };
  }
}
