// Play, pause, step and speed: keeps the run in time with the wall clock.
import { computed, effect, signal } from "@preact/signals";
import type { Goal } from "../engine/run";
import type { Lab } from "./lab";

const USUAL_STEPS_A_SECOND = 10;
const MULTIPLES = [0.1, 0.2, 0.5, 1, 2, 5, 10, 30, 100, Infinity];

export class Player {
  readonly playing = signal(!matchMedia("(prefers-reduced-motion: reduce)").matches);
  /** The step that it is hurrying to, or 0. */
  readonly destination = signal(0);
  /** Simulated seconds in a real one. */
  readonly speed = signal(1);
  readonly speeds = computed(() =>
    MULTIPLES.map((multiple) => Number((multiple * this.usualSpeed.value).toPrecision(1))),
  );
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
      this.destination.value = 0;
    });
  }

  toggle(): void {
    this.playing.value = !this.playing.value && !this.destination.value;
    this.destination.value = 0;
    if (!this.playing.value) this.lab.attempt(() => this.lab.advance(null));
  }

  step(): void {
    this.runTo(Math.max(this.destination.value, this.lab.frame.value.about.steps) + 1);
  }

  runTo(step: number): void {
    this.playing.value = false;
    this.destination.value = step;
  }

  /** Call it at each of the screen's frames. */
  tick(seconds: number): void {
    const { about, failure } = this.lab.frame.value;
    if (failure) this.playing.value = false;
    if (failure || about.steps >= this.destination.value) this.destination.value = 0;
    this.clock = this.playing.value
      ? this.clock + Math.max(seconds, 1e-3) * this.speed.value
      : about.time;
    if (this.waiting) return;
    if (this.destination.value) this.request(Infinity, this.destination.value);
    else if (this.clock > about.time) this.request(this.clock, Infinity);
  }

  private async request(time: number, steps: number): Promise<void> {
    const { lab } = this;
    const { about } = lab.frame.value;
    const hurrying = time === Infinity;
    const ahead = Math.max(time, about.next_time) - about.time;
    this.glide = hurrying ? 0.1 : Math.min(ahead / this.speed.value, 2);
    this.waiting = true;
    const frame = await lab.attempt(() =>
      lab.advance({ time, steps, lead: this.lead }, !this.playing.value),
    );
    this.waiting = false;
    if (!frame) this.runTo(0);
    else if (frame.about.time < time) this.clock = frame.about.time; // it cannot keep up, and owes nothing
  }
}
