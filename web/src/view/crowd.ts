// One species as it is shown: gliding from one frame of the engine to the next, with limbs and poses.
import type { Population } from "../engine/run";
import type { Species, WorldInfo } from "../engine/types";
import type { Look } from "./looks";
import { clamp, scatter, turn } from "./maths";

const SHOWN = ["x", "y", "heading", "gait", "stride", "stoop", "fold", "fall"] as const;
type Shown = Record<(typeof SHOWN)[number], Float32Array>;

const MOST_STRIDES_A_SECOND = 3.2;
const POSE_CHANGES_A_SECOND = 5;

export class Crowd {
  /** `gait` is an angle; `stride`, `stoop` (to graze), `fold` (to rest) and `fall` (dead) go from 0 to 1. */
  shown = {} as Shown;
  population!: Population;
  /** It has had members at some time. */
  seen = false;

  constructor(
    readonly species: Species,
    readonly look: Look,
    first: Population,
    about: WorldInfo,
  ) {
    this.take({ ...first, before: null }, about);
  }

  get count(): number {
    return this.population.ids.length;
  }

  rowOf(id: number): number {
    return this.population.ids.indexOf(id);
  }

  size(row: number): number {
    return this.population.size?.[row] || this.look.size;
  }

  stage(row: number): number {
    return this.population.stage?.[row] ?? 0;
  }

  take(population: Population, about: WorldInfo): void {
    const { before, ids, x, y, heading } = population;
    const old = this.shown;
    const shown = Object.fromEntries(
      SHOWN.map((name) => [name, new Float32Array(ids.length)]),
    ) as Shown;
    this.population = population;
    this.seen ||= ids.length > 0;
    this.shown = shown;
    for (let row = 0; row < ids.length; row++) {
      const from = before?.[row] ?? -1;
      const wrapped =
        from >= 0 &&
        (Math.abs(x[row] - old.x[from]) > about.width / 2 ||
          Math.abs(y[row] - old.y[from]) > about.height / 2);
      if (from >= 0 && !wrapped) {
        for (const name of SHOWN) shown[name][row] = old[name][from];
        continue;
      }
      shown.x[row] = x[row];
      shown.y[row] = y[row];
      shown.heading[row] =
        this.look.scenery && !this.look.built ? 7 * scatter(ids[row]) : heading[row];
      shown.gait[row] = 7 * scatter(ids[row], 1);
      this.pose(row, 1);
    }
  }

  /** Goes `share` of the way to the latest frame, in `seconds` of real time. */
  glide(share: number, seconds: number): void {
    if (this.look.scenery || !this.population.before) return;
    const { x, y, heading } = this.population;
    const { shown } = this;
    const easing = Math.min(1, POSE_CHANGES_A_SECOND * seconds);
    for (let row = 0; row < this.count; row++) {
      const dx = (x[row] - shown.x[row]) * share;
      const dy = (y[row] - shown.y[row]) * share;
      const strides =
        Math.hypot(dx, dy) / (this.size(row) * this.look.length * (0.5 + 1.2 * shown.stride[row]));
      shown.x[row] += dx;
      shown.y[row] += dy;
      shown.heading[row] += turn(shown.heading[row], heading[row]) * Math.min(1, 2 * share);
      shown.gait[row] =
        (shown.gait[row] + 2 * Math.PI * Math.min(strides, MOST_STRIDES_A_SECOND * seconds)) %
        (2 * Math.PI);
      this.pose(row, easing);
    }
  }

  private pose(row: number, share: number): void {
    const { speed, state } = this.population;
    const { stride, stoop, fold, fall } = this.shown;
    const pose = (state && this.species.states[state[row]]?.pose) || this.species.pose;
    // Animals of all sizes break into a run at about the same Froude number.
    const pace =
      pose === "dead" ? 0 : speed[row] / Math.sqrt(9.8 * this.size(row) * this.look.length);
    stride[row] += (clamp(Math.sqrt(pace / 1.3), 0, 1) - stride[row]) * share;
    stoop[row] += (Number(pose === "graze" && pace < 0.35) - stoop[row]) * share;
    fold[row] += (Number(pose === "rest" && pace < 0.05) - fold[row]) * share;
    fall[row] += (Number(pose === "dead") - fall[row]) * share;
  }
}
