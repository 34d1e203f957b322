// All that the page can ask of a worker. A call that fails leaves the run that was there.
import { Core } from "./core";
import { Model } from "./model";
import { type Outline, outlinesOf } from "./outlines";
import { complaintOf, Problem } from "./problem";
import type { File, Files, Project } from "./project";
import { type Frame, type Goal, Run, type Watch } from "./run";
import { textOf } from "./text";
import type { Agent, Complaint, Estimate, Line, ModelInfo, Point, Settings } from "./types";
import type { Sample } from "./world";

/** Heights at the corners of a grid over the world; NaN for water of unknown depth. */
export interface Survey {
  across: number;
  up: number;
  heights: Float32Array;
}

export interface Opening {
  model: ModelInfo;
  survey: Survey;
  outlines: Outline[];
  frame: Frame;
  /** Those of the settings that this scenario could take. */
  settings: Settings;
  refused: string[];
}

const CELLS_ALONG = { hilly: 150, flat: 40 };

export class Service {
  private readonly core: Core;
  private current: Run | null = null;

  constructor(module: WebAssembly.Module, shipped: Files) {
    this.core = new Core(module, shipped);
  }

  private get run(): Run {
    if (!this.current) throw new Problem("no scenario is open");
    return this.current;
  }

  decode(file: File): string {
    return textOf(file);
  }

  check(project: Project): { error: Complaint | null; warnings: Complaint[] } {
    try {
      const model = new Model(this.core, project);
      model.destroy();
      return { error: null, warnings: model.info.warnings };
    } catch (thrown) {
      return { error: complaintOf(thrown), warnings: [] };
    }
  }

  open(project: Project, seed: string, wanted: Settings): Opening {
    const model = new Model(this.core, project);
    const refused: string[] = [];
    const settings = wanted.filter(([name, value]) => {
      try {
        model.readSetting(name, String(value));
        return true;
      } catch (thrown) {
        refused.push(complaintOf(thrown).message);
        return false;
      }
    });
    const old = this.current?.world;
    try {
      this.current = new Run(model.start(seed, settings));
    } catch (thrown) {
      model.destroy();
      throw thrown;
    }
    old?.destroy();
    old?.model.destroy();

    const frame = this.run.frame({ agent: null, layer: null, overlays: [], hash: true });
    const { width, height, terrain } = frame.about;
    const cell = Math.max(width, height) / (terrain ? CELLS_ALONG.hilly : CELLS_ALONG.flat);
    const [across, up] = [width, height].map((side) => Math.max(1, Math.round(side / cell)));
    const survey = { across, up, heights: this.run.world.survey(across, up) };
    const outlines = outlinesOf(model, Math.max(width, height));
    return { model: model.info, survey, outlines, frame, settings, refused };
  }

  advance(goal: Goal | null, watch: Watch): Frame {
    if (goal) this.run.advance(goal);
    return this.run.frame(watch);
  }

  readSetting(name: string, text: string): number {
    return this.run.world.model.readSetting(name, text);
  }

  /** Gives the step that it came after, as `add` does. */
  set(parameter: number, value: number): number {
    this.run.world.set(parameter, value);
    return this.run.world.about().steps;
  }

  cue(parameter: number): number {
    return this.set(parameter, this.run.world.time);
  }

  /** Puts one at the first of the places that will take it. */
  add(species: number, places: Point[]): { agent: Agent; at: Point; step: number } {
    const { world } = this.run;
    let refusal: unknown;
    for (const at of places) {
      try {
        return { agent: world.add(species, at), at, step: world.about().steps };
      } catch (thrown) {
        refusal ??= thrown;
      }
    }
    throw refusal;
  }

  chooseGuide(profile: string): number {
    this.run.chooseGuide(profile);
    return this.run.world.about().steps;
  }

  askAbout(topic: string): number {
    this.run.world.tell("ask_guide", topic);
    return this.run.world.about().steps;
  }

  /** Puts it to the guide, who answers aloud. */
  question(words: string): { step: number; lines: Line[] } {
    const { world } = this.run;
    world.tell("question_guide", words);
    return { step: world.about().steps, lines: world.tour(0).stops.at(-1)?.lines ?? [] };
  }

  interview(profile: string, words: string): { step: number; lines: Line[] } {
    const { world } = this.run;
    return { step: world.about().steps, lines: world.interview(profile, words) };
  }

  replay(): Uint8Array {
    return this.run.world.replay();
  }

  /** One whole run of the open scenario, apart from the one that is watched. */
  trial(seed: string, settings: Settings, time: number): Sample {
    const world = this.run.world.model.start(seed, settings);
    try {
      world.runTo(time);
      return world.sample();
    } finally {
      world.destroy();
    }
  }

  /** The mean of each side of an inquiry, and then the second less the first. */
  answer(
    parameter: number,
    values: number[],
    outcome: number,
    runs: (number | null)[][],
  ): Estimate[] {
    const { core } = this;
    const numbers = core.doubles([...values, ...runs.flat().map((run) => run ?? Number.NaN)]);
    const { address } = this.run.world;
    core.check(core.c.lab_answer(address, parameter, outcome, numbers, runs[0].length, core.error));
    return core.json();
  }
}
