// Runs an inquiry's repeats in workers of their own, with the same seeds for both values.
import { signal } from "@preact/signals";
import type { Connect, Connection } from "../engine/connect";
import { Problem } from "../engine/problem";
import { quantity } from "../text/words";
import type { Lab } from "./lab";
import { outcomesOf, type Plan, type Result } from "./notebook";

export const MOST_REPEATS = 200;
const MOST_WORKERS = 4;

const pair = <T>(make: (side: 0 | 1) => T): [T, T] => [make(0), make(1)];

export class Trials {
  /** The inquiry that is running, and the share of its runs that are done. */
  readonly progress = signal<{ id: string; share: number } | null>(null);
  stop = (): void => {};

  constructor(
    private readonly lab: Lab,
    private readonly connect: Connect,
  ) {}

  /** Gives null if it is stopped. */
  async run(id: string, plan: Plan): Promise<Result | null> {
    const count = Math.min(MOST_WORKERS, navigator.hardwareConcurrency || 2);
    const workers = Array.from({ length: count }, this.connect);
    const stopped = new Promise<null>((resolve) => {
      this.stop = () => resolve(null);
    });
    this.progress.value = { id, share: 0 };
    try {
      return await Promise.race([this.compare(id, plan, workers), stopped]);
    } finally {
      this.progress.value = null;
      for (const worker of workers) (await worker).close();
    }
  }

  private async compare(id: string, plan: Plan, workers: Promise<Connection>[]): Promise<Result> {
    const { engine } = this.lab;
    const { project, seed, settings: all } = this.lab.setup.value;
    const model = this.lab.model.value;
    const parameter = model.parameters.find(({ name }) => name === plan.parameter);
    const outcome = outcomesOf(model).find(({ key }) => key === plan.outcome);
    if (!parameter || !outcome)
      throw new Problem(
        "this inquiry was planned for another scenario; choose again what to change and what to count",
      );
    if (!Number.isInteger(plan.repeats) || plan.repeats < 2 || plan.repeats > MOST_REPEATS)
      throw new Problem(`an inquiry needs from 2 to ${MOST_REPEATS} repeats`);
    if (!(plan.time > 0)) throw new Problem("a run must last for some time");

    const values = await Promise.all(
      pair((side) => engine.readSetting(plan.parameter, plan.values[side])),
    );
    const settings = all.filter(([name]) => name !== plan.parameter);
    const seeds = Array.from({ length: plan.repeats }, (_, i) => String(BigInt(seed) + BigInt(i)));
    const runs = pair(() => seeds.map((): number | null => null));
    let [taken, done] = [0, 0];
    const work = async ({ service }: Connection) => {
      await service.open(project, seed, all);
      for (let job = taken++; job < 2 * seeds.length; job = taken++) {
        const [side, repeat] = [job % 2, job >> 1];
        runs[side][repeat] = outcome.read(
          await service.trial(
            seeds[repeat],
            [...settings, [plan.parameter, values[side]]],
            plan.time,
          ),
        );
        if (this.progress.value) this.progress.value = { id, share: ++done / (2 * seeds.length) };
      }
    };
    await Promise.all(workers.map((worker) => worker.then(work)));

    const [first, second, difference] = await engine.answer(
      model.parameters.indexOf(parameter),
      values,
      outcome.number,
      runs,
    );
    return {
      scenario: project.scenario,
      title: model.title,
      version: model.version,
      settings,
      outcome: outcome.label,
      values,
      labels: pair((side) => quantity(parameter, values[side])),
      seeds,
      runs,
      means: [first, second],
      difference,
    };
  }
}
