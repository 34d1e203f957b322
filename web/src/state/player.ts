// Play, pause, step and speed: keeps the run in time with the wall clock.
import { computed, effect, signal } from "@preact/signals";
import type { Goal } from "../engine/run";
import type { Moment } from "../engine/service";
import { timeUnit } from "../text/units";
import type { Lab } from "./lab";
import type { Notices } from "./notices";

const USUAL_STEPS_A_SECOND = 10;
const MULTIPLES = [0.1, 0.2, 0.5, 1, 2, 5, 10, 30, 100];
/** For a world whose plants take hours over a step, and whose visitors take seconds. */
const VISITORS_SPEEDS = [1, 10, 100];
/** Speeds up to this are multiples of real time, and above it they are so many days a second, say. */
export const GREATEST_MULTIPLE = 3600;
/** In real seconds, for one step. When the clock jumps to the next day, nobody wants to sit through the night. */
export const LONGEST_WAIT = 5;
const SHORTENED_WAIT = 2;

/** To one digit, in the unit that it is shown in. */
export function roundSpeed(speed: number): number {
  const [, size] = speed > GREATEST_MULTIPLE ? timeUnit(speed) : ["s", 1];
  return size * Number((speed / size).toPrecision(1));
}

/** Running as fast as it can, to a step or to a time. The other of the two is infinite. */
export interface Hurry {
  from: Moment;
  to: Moment;
}

export class Player {
  readonly playing = signal(!matchMedia("(prefers-reduced-motion: reduce)").matches);
  readonly hurry = signal<Hurry | null>(null);
  /** Simulated seconds in a real one. */
  readonly speed = signal(1);
  readonly speeds = computed(() => {
    const speeds = MULTIPLES.map((multiple) => roundSpeed(multiple * this.usualSpeed.value));
    const slow = speeds[0] > 1000 ? VISITORS_SPEEDS : [];
    return [...new Set([...slow, ...speeds, this.speed.value, Infinity])].sort((a, b) => a - b);
  });
  /** How long the views should take to reach the latest frame, in seconds. */
  glide = 0;
  lead: Goal["lead"] = null;

  private readonly usualSpeed = computed(() =>
    Math.max(1, roundSpeed(USUAL_STEPS_A_SECOND * this.lab.opening.value.frame.about.next_time)),
  );
  private clock = 0;
  private waiting = false;
  /** It was playing when it began to hurry, and plays again on arrival. */
  private playsOn = false;

  constructor(
    private readonly lab: Lab,
    private readonly notices: Notices,
  ) {
    effect(() => {
      this.speed.value = this.usualSpeed.value;
    });
    lab.opening.subscribe(() => {
      this.clock = 0;
      this.hurry.value = null;
    });
  }

  toggle(): void {
    if (this.playing.value || this.hurry.value) this.pause();
    else this.playing.value = true;
  }

  play(): void {
    this.hurry.value = null;
    this.playing.value = true;
  }

  pause(): void {
    this.playing.value = false;
    this.hurry.value = null;
    this.lab.look();
  }

  step(): void {
    const ahead = this.hurry.value?.to.steps ?? Infinity;
    this.runTo((ahead < Infinity ? ahead : this.lab.frame.value.about.steps) + 1);
  }

  runTo(steps: number): void {
    this.hurryTo({ steps, time: Infinity }, false);
  }

  /** Hurries on by this long, or by this much more if it is hurrying already. */
  skip(seconds: number): void {
    const ahead = this.hurry.value?.to.time ?? Infinity;
    const time = (ahead < Infinity ? ahead : this.lab.frame.value.about.time) + seconds;
    this.hurryTo({ steps: Infinity, time }, false);
  }

  skipTo(time: number): void {
    this.hurryTo({ steps: Infinity, time }, this.playing.value);
  }

  /** Goes to any time that the run has been at, and waits there. */
  async goTo(time: number): Promise<void> {
    this.hurry.value = null;
    this.playing.value = false;
    if (time < this.lab.frame.value.about.time) await this.lab.rewind(time);
    this.hurryTo({ steps: Infinity, time: time * (1 - 1e-12) }, false);
  }

  /** Call it at each of the screen's frames. */
  tick(seconds: number): void {
    const { about, failure } = this.lab.frame.value;
    const { to } = this.hurry.value ?? {};
    if (to && (about.steps >= to.steps || about.time >= to.time)) this.arrive();
    if (failure) [this.playing.value, this.hurry.value] = [false, null];
    const speed = this.speed.value;
    this.clock = this.playing.value ? this.clock + Math.max(seconds, 1e-3) * speed : about.time;
    if (about.time - this.clock > LONGEST_WAIT * speed)
      this.clock = about.time - SHORTENED_WAIT * speed;
    if (this.waiting) return;
    if (this.hurry.value) this.request(this.hurry.value.to, 0.1);
    else if (this.clock > about.time) {
      const wait = (Math.max(this.clock, about.next_time) - about.time) / speed;
      this.request(
        { time: this.clock, steps: Infinity },
        wait <= LONGEST_WAIT ? wait : SHORTENED_WAIT,
      );
    }
  }

  private hurryTo(to: Moment, playsOn: boolean): void {
    const { steps, time } = this.lab.frame.value.about;
    this.playsOn = playsOn;
    this.playing.value = false;
    this.hurry.value = { from: { steps, time }, to };
  }

  /** Visitors take seconds over what their world takes days for, so it slows down for them. */
  private arrive(): void {
    const { time, next_time } = this.lab.frame.value.about;
    const watchable = roundSpeed(USUAL_STEPS_A_SECOND * (next_time - time));
    this.hurry.value = null;
    this.playing.value = this.playsOn;
    this.clock = time;
    if (100 * watchable < this.speed.value && this.speed.value < Infinity)
      this.speed.value = Math.max(1, watchable);
  }

  private async request({ time, steps }: Moment, glide: number): Promise<void> {
    const { lab } = this;
    const { engine } = lab;
    this.glide = glide;
    this.waiting = true;
    const frame = await this.notices.attempt(() =>
      lab.advance({ time, steps, lead: this.lead }, !this.playing.value),
    );
    this.waiting = false;
    if (engine !== lab.engine) return;
    if (!frame) [this.playing.value, this.hurry.value] = [false, null];
    else if (frame.about.time < time) this.clock = frame.about.time; // it cannot keep up, and owes nothing
  }
}
