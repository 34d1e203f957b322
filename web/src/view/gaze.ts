// Where the viewer looks, and from where.
import type { Point } from "../engine/types";
import { castOf, gap, meanOf, placesOf, shotOf } from "./framing";
import { clamp, mix } from "./maths";
import type { Tableau } from "./tableau";

/** A floor plan or a map is read from high up, and facing north. */
const isPlan = ({ relief, model }: Tableau): boolean => relief.indoors || model.layers.length > 0;

const USUAL_BEARING = 1.9;
/** How long the view takes to catch up with the animals. */
const TRACKING_SECONDS = 1.5;

export class Gaze implements Point {
  x = 0;
  y = 0;
  /** How far above the ground the point looked at is. */
  lift = 0;
  /** From the eye to the point looked at. The map shows about this much ground from top to bottom. */
  distance = 1;
  /** The direction looked in, anticlockwise from east, and how far below level. */
  bearing = USUAL_BEARING;
  dip = 0.42;
  /** The picture's width over its height. */
  aspect = 1;
  private span = 1;

  /** Takes in the whole world. */
  survey({ relief }: Tableau): void {
    this.span = relief.span;
    this.x = relief.width / 2;
    this.y = relief.height / 2;
    this.lift = 0;
    this.distance =
      1.1 *
      Math.max(relief.width / Math.max(1, this.aspect), relief.height * Math.min(1, this.aspect));
    if (relief.indoors) this.dip = 1; // or the walls would hide what runs along them
  }

  /** The same from the side, where the near half takes more of the picture than the far. */
  takeInAll(tableau: Tableau): void {
    this.survey(tableau);
    const plan = isPlan(tableau);
    const { width, height } = tableau.relief;
    const fitting = Math.max(
      width / Math.max(1, 0.85 * this.aspect),
      height * Math.min(1, this.aspect / 0.85),
    );
    this.distance = plan ? 1.42 * fitting : 0.98 * this.span;
    this.dip = plan ? 1 : 0.5;
    if (plan) this.bearing = Math.PI / 2;
    this.pan(0, plan ? -0.02 : -0.13, this.bearing);
  }

  /** Takes in the commonest animals, and beyond them those that hunt them or that they hunt. */
  frame(tableau: Tableau): void {
    const [main, ...others] = castOf(tableau);
    this.bearing = USUAL_BEARING;
    this.takeInAll(tableau);
    if (!main || (main.count < 2 && !others.length) || isPlan(tableau)) return;
    const [near, far] = [meanOf(placesOf(main)), meanOf(others.flatMap(placesOf))];
    if (gap(near, far) > this.span / 8)
      this.bearing = Math.atan2(far.y - near.y, far.x - near.x) + 0.35;
    Object.assign(this, near, { dip: 0.42 });
    this.track(tableau, Infinity);
  }

  /** Moves towards a view of the animals, or of the whole world if they are all over it. */
  track(tableau: Tableau, seconds: number): void {
    const cast = castOf(tableau);
    if (cast.reduce((sum, { count }) => sum + count, 0) < 2 || isPlan(tableau)) return;
    const whole = Object.assign(new Gaze(), this);
    whole.takeInAll(tableau);
    const shot = shotOf(cast, this);
    const least = Math.max(this.span / 10, 8 * cast[0].look.size);
    const close = {
      ...shot,
      distance: Math.max(shot.distance, least),
      lift: cast[0].look.altitude,
      dip: 0.42,
    };
    const wanted = close.distance < 0.85 * whole.distance ? close : whole;
    const share = 1 - Math.exp(-seconds / TRACKING_SECONDS);
    for (const key of ["x", "y", "distance", "lift", "dip"] as const)
      this[key] = mix(this[key], wanted[key], share);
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
