// Play, pause, step and speed: keeps the run in time with the wall clock.
import { computed, effect, signal } from "@preact/signals";
import type { Goal } from "../engine/run";
import type { Lab } from "./lab";

const USUAL_STEPS_A_SECOND = 10;
const MULTIPLES = [0.1, 0.2, 0.5, 1, 2, 5, 10, 30, 100, Infinity];
/** For a world whose plants take hours over a step, and whose visitors take seconds. */
const VISITORS_SPEEDS = [1, 10, 100];
/** In real seconds, for one step. When the clock jumps to the next day, nobody wants to sit through the night. */
const LONGEST_WAIT = 2;

export class Player {
  readonly playing = signal(!matchMedia("(prefers-reduced-motion: reduce)").matches);
  /** The step that it is hurrying to, or 0. */
  readonly destination = signal(0);
  /** Simulated seconds in a real one. */
  readonly speed = signal(1);
  readonly speeds = computed(() => {
    const speeds = MULTIPLES.map((multiple) =>
      Number((multiple * this.usualSpeed.value).toPrecision(1)),
    );
    return [...(speeds[0] > 1000 ? VISITORS_SPEEDS : []), ...speeds];
  });
  /** The time that it is hurrying to, or 0. */
  readonly date = signal(0);
  /** How long the views should take to reach the latest frame, in seconds. */
  glide = 0;
  lead: Goal["lead"] = null;

  private readonly usualSpeed = computed(() =>
    Math.max(
      1,
      Number((USUAL_STEPS_A_SECOND * this.lab.opening.value.frame.about.next_time).toPrecision(1)),
    ),
  );
  private clock = 0;
  private waiting = false;

  constructor(private readonly lab: Lab) {
    effect(() => {
      this.speed.value = this.usualSpeed.value;
    });
    lab.opening.subscribe(() => {
      this.clock = 0;
      this.destination.value = this.date.value = 0;
    });
  }

  toggle(): void {
    this.playing.value = !this.playing.value && !this.destination.value && !this.date.value;
    this.destination.value = this.date.value = 0;
    if (!this.playing.value) this.lab.attempt(() => this.lab.advance(null));
  }

  step(): void {
    this.runTo(Math.max(this.destination.value, this.lab.frame.value.about.steps) + 1);
  }

  runTo(step: number): void {
    this.playing.value = false;
    this.destination.value = step;
  }

  /** Hurries on by this long, or by this much more if it is hurrying already. */
  skip(seconds: number): void {
    this.runTo(0);
    this.date.value = Math.max(this.date.value, this.lab.frame.value.about.time) + seconds;
  }

  /** Call it at each of the screen's frames. */
  tick(seconds: number): void {
    const { about, failure } = this.lab.frame.value;
    if (failure) this.playing.value = false;
    if (failure || about.steps >= this.destination.value) this.destination.value = 0;
    if (failure || about.time >= this.date.value) this.date.value = 0;
    this.clock = this.playing.value
      ? this.clock + Math.max(seconds, 1e-3) * this.speed.value
      : about.time;
    this.clock = Math.max(this.clock, about.time - LONGEST_WAIT * this.speed.value);
    if (this.waiting) return;
    if (this.destination.value) this.request(Infinity, this.destination.value);
    else if (this.date.value) this.request(this.date.value, Infinity);
    else if (this.clock > about.time) this.request(this.clock, Infinity);
  }

  private async request(time: number, steps: number): Promise<void> {
    const { lab } = this;
    const { about } = lab.frame.value;
    const hurrying = time === Infinity || time === this.date.value;
    const ahead = Math.max(time, about.next_time) - about.time;
    this.glide = hurrying ? 0.1 : Math.min(ahead / this.speed.value, LONGEST_WAIT);
    this.waiting = true;
    const frame = await lab.attempt(() =>
      lab.advance({ time, steps, lead: this.lead }, !this.playing.value),
    );
    this.waiting = false;
    if (!frame) {
      this.runTo(0);
      this.date.value = 0;
    } else if (frame.about.time < time) this.clock = frame.about.time; // it cannot keep up, and owes nothing
  }
}
