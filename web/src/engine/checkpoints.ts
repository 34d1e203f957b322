// Snapshots along a run, to rewind from. They are further apart the longer it goes on.
import type { World } from "./world";

export const MOST_BYTES = 64e6;
const MOST_CHECKPOINTS = 32;
/** Of stepping, between the first ones. */
const FIRST_GAP_MS = 200;
/** Saving takes at most this share of the time. */
const MOST_SHARE = 0.05;

export interface Checkpoint<Extra> {
  steps: number;
  time: number;
  logged: number;
  snapshot: Uint8Array;
  /** What the lab had gathered by then, which the world does not hold. */
  extra: Extra;
  bytes: number;
}

export class Checkpoints<Extra> {
  private all: Checkpoint<Extra>[] = [];
  private gap = FIRST_GAP_MS;
  private worked = 0;

  constructor(private readonly mostBytes = MOST_BYTES) {}

  get bytes(): number {
    return this.all.reduce((sum, { bytes }) => sum + bytes, 0);
  }

  /** Call it after stepping for so many milliseconds. `gather` gives the extra, and its size. */
  consider(world: World, milliseconds: number, gather: () => [Extra, number]): void {
    const { steps, time } = world.about();
    this.worked += milliseconds;
    if (this.worked < this.gap || steps <= (this.all.at(-1)?.steps ?? 0)) return;
    const began = performance.now();
    const [snapshot, [extra, extraBytes]] = [world.snapshot(), gather()];
    const bytes = snapshot.length + extraBytes;
    this.worked = 0;
    this.gap = Math.max(this.gap, (performance.now() - began) / MOST_SHARE);
    this.all.push({ steps, time, logged: world.logged, snapshot, extra, bytes });
    while (this.all.length > MOST_CHECKPOINTS || this.bytes > this.mostBytes) {
      this.all = this.all.filter((_, i) => i % 2 === 1);
      this.gap *= 2;
    }
  }

  latestBy(time: number): Checkpoint<Extra> | undefined {
    return this.all.findLast((checkpoint) => checkpoint.time <= time);
  }

  /** The run takes another course after this step. */
  dropAfter(steps: number): void {
    this.all = this.all.filter((checkpoint) => checkpoint.steps <= steps);
  }
}
