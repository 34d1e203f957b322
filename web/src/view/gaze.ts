// Where the viewer looks, and from where.
import type { Point } from "../engine/types";
import { clamp } from "./maths";
import type { Tableau } from "./tableau";

/** A floor plan or a map is read from high up, and facing north. */
const isPlan = ({ relief, model }: Tableau): boolean => relief.indoors || model.layers.length > 0;

export class Gaze implements Point {
  x = 0;
  y = 0;
  /** How far above the ground the point looked at is. */
  lift = 0;
  /** From the eye to the point looked at. The map shows about this much ground from top to bottom. */
  distance = 1;
  /** The direction looked in, anticlockwise from east, and how far below level. */
  bearing = 1.9;
  dip = 0.42;
  private span = 1;

  /** Takes in the whole world. */
  survey({ relief }: Tableau): void {
    this.span = relief.span;
    this.x = relief.width / 2;
    this.y = relief.height / 2;
    this.lift = 0;
    this.distance = 1.1 * relief.span;
    if (relief.indoors) this.dip = 1; // or the walls would hide what runs along them
  }

  /** The same from the side, where the near half takes more of the picture than the far. */
  takeInAll(tableau: Tableau): void {
    this.survey(tableau);
    const plan = isPlan(tableau);
    this.distance = (plan ? 1.42 : 0.98) * this.span;
    this.dip = plan ? 1 : 0.5;
    if (plan) this.bearing = Math.PI / 2;
    this.pan(0, plan ? -0.02 : -0.13, this.bearing);
  }

  /** Takes in most of the commonest animals. */
  frame(tableau: Tableau): void {
    this.survey(tableau);
    this.dip = 0.36;
    const [crowd] = tableau.crowds
      .filter(({ species, count }) => species.moves && count > 1)
      .sort((a, b) => b.count - a.count);
    if (isPlan(tableau)) this.takeInAll(tableau);
    if (!crowd || isPlan(tableau)) return;
    const { x, y } = crowd.population;
    const mean = (values: Float32Array) => values.reduce((a, b) => a + b) / values.length;
    this.x = mean(x);
    this.y = mean(y);
    this.lift = crowd.look.altitude;
    const spread = mean(x.map((_, row) => Math.hypot(x[row] - this.x, y[row] - this.y)));
    if (spread > this.span / 5) this.takeInAll(tableau);
    else this.distance = Math.max(2.6 * spread, this.span / 10);
  }

  zoom(factor: number): void {
    this.distance = clamp(this.distance / factor, Math.min(this.span / 20, 2), 2.5 * this.span);
  }

  orbit(round: number, down: number): void {
    this.bearing += round;
    this.dip = clamp(this.dip + down, 0.05, 1.55);
  }

  /** `right` and `ahead` are shares of the distance, for one who faces `bearing`. */
  pan(right: number, ahead: number, bearing: number): void {
    const [cos, sin] = [Math.cos(bearing), Math.sin(bearing)];
    this.x = clamp(this.x + this.distance * (ahead * cos + right * sin), 0, this.span);
    this.y = clamp(this.y + this.distance * (ahead * sin - right * cos), 0, this.span);
  }
}
