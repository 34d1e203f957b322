// The samples that the charts draw. When there are too many, every other one is dropped.
import type { Sample, World } from "./world";

/** An odd number, so that the first and the last are both kept. */
const MOST_SAMPLES = 999;

export interface Charted extends Sample {
  /** By species: the most at once since the sample before. A visit can fall between two samples. */
  peaks: number[];
}

export function withSample(all: Charted[], sample: Charted): Charted[] {
  if (all.length + 1 < MOST_SAMPLES) return [...all, sample];
  const dropped = (i: number) => all[i - 1]?.peaks ?? [];
  return [...all, sample].flatMap((kept, i) =>
    i % 2
      ? []
      : { ...kept, peaks: kept.peaks.map((peak, at) => Math.max(peak, dropped(i)[at] ?? 0)) },
  );
}

export class Sampler {
  /** Those that the page does not have yet. */
  readonly fresh: Charted[] = [];
  private readonly peaks: number[];
  private count: number;
  private next: number;

  constructor(
    private readonly world: World,
    public every: number,
    /** The page has those up to this time already. */
    known = -1,
  ) {
    this.count = known < 0 ? 0 : Math.min(Math.floor(known / every) + 1, MOST_SAMPLES - 1);
    this.next = known < 0 ? 0 : (Math.floor(known / every) + 1) * every;
    this.peaks = world.model.info.species.map(() => 0);
    this.look();
  }

  /** Call it after each step. */
  look(): void {
    const [world, peaks] = [this.world, this.peaks];
    for (const [species, peak] of peaks.entries())
      peaks[species] = Math.max(peak, world.count(species));
    if (world.time < this.next * (1 - 1e-9)) return;
    this.fresh.push({ ...world.sample(), peaks: [...peaks] });
    peaks.fill(0);
    if (++this.count === MOST_SAMPLES) {
      this.count = (MOST_SAMPLES + 1) / 2;
      this.every *= 2;
    }
    this.next = world.time + this.every;
  }
}
