// The run that is open, and all that users do to it. The views and panels only read this and call it.
import { batch, computed, signal } from "@preact/signals";
import type { Remote } from "comlink";
import type { Layer } from "../engine/grids";
import { OUTLINES } from "../engine/outlines";
import { complaintOf } from "../engine/problem";
import { type Frame, type Goal, MOST_SAMPLES, OBSTRUCTIONS } from "../engine/run";
import type { Opening, Service } from "../engine/service";
import { REAL_TRACKS, SIMULATED_TRACKS } from "../engine/tracks";
import type { Agent, Complaint, Point } from "../engine/types";
import type { Sample } from "../engine/world";
import { figure, quantity, sentence, spaced } from "../text/words";
import type { Setup } from "./setup";

export interface Notice {
  text: string;
  bad: boolean;
}

export class Lab {
  readonly setup;
  readonly opening;
  readonly frame;
  readonly samples = signal<Sample[]>([]);
  readonly log = signal<{ step: number; what: string }[]>([]);
  readonly notice = signal<Notice | null>(null);
  readonly selected = signal<Agent | null>(null);
  readonly layer = signal<Layer | null>(null);
  /** The names of those that are hidden. */
  readonly hiddenOverlays = signal(["ground types"]);
  readonly model = computed(() => this.opening.value.model);
  /** The names of those that can be shown or hidden. */
  readonly overlays = computed(() =>
    [...new Set(this.model.value.overlays)]
      .filter((name) => name !== OBSTRUCTIONS && name !== OUTLINES)
      .flatMap((name) => (name === REAL_TRACKS ? [name, SIMULATED_TRACKS] : name)),
  );
  /** The parameters that a teacher has left on show. */
  readonly sliders = computed(() => {
    const shown = this.setup.value.sliders;
    return this.model.value.parameters.filter(({ name }) => shown?.includes(name) ?? true);
  });

  private queue = Promise.resolve();

  constructor(
    readonly engine: Remote<Service>,
    setup: Setup,
    opening: Opening,
  ) {
    this.setup = signal(setup);
    this.opening = signal(opening);
    this.frame = signal(opening.frame);
    this.begin(setup, opening, true);
  }

  say(text: string): void {
    this.notice.value = { text, bad: false };
  }

  complain(complaint: Complaint): void {
    this.notice.value = { text: sentence(complaint), bad: true };
  }

  /** Shows whatever goes wrong in `action`, and then gives undefined. */
  async attempt<T>(action: () => Promise<T>): Promise<T | undefined> {
    try {
      return await action();
    } catch (thrown) {
      this.complain(complaintOf(thrown));
    }
  }

  /** Starts a run from the present set-up with these changes. If it fails, the old run goes on. */
  open(changes: Partial<Setup> = {}): Promise<void> {
    return this.inTurn(() => this.restart(changes));
  }

  /** Steps towards the goal for a moment; with none, only looks again. */
  async advance(goal: Goal | null, hash = true): Promise<Frame> {
    const frame = await this.engine.advance(goal, {
      agent: this.selected.value,
      layer: this.layer.value,
      overlays: this.overlays.value.filter((name) => !this.hiddenOverlays.value.includes(name)),
      hash,
    });
    this.show(frame);
    return frame;
  }

  set(name: string, text: string): Promise<void> {
    return this.inTurn(() => this.change(name, text));
  }

  /** Sets a time to now, in this run alone. */
  async cue(parameter: number): Promise<void> {
    const step = await this.engine.cue(parameter);
    this.note(step, this.model.value.parameters[parameter].button);
    await this.advance(null);
  }

  /** Each change to the set-up must see what the one before it did. */
  private inTurn(action: () => Promise<void>): Promise<void> {
    const done = this.queue.then(action);
    this.queue = done.catch(() => {});
    return done;
  }

  private async restart(changes: Partial<Setup>): Promise<void> {
    const setup = { ...this.setup.value, ...changes };
    const opening = await this.engine.open(setup.project, setup.seed, setup.settings);
    this.begin(setup, opening, setup.project !== this.setup.value.project);
  }

  private async change(name: string, text: string): Promise<void> {
    const value = await this.engine.readSetting(name, text);
    const index = this.model.value.parameters.findIndex((parameter) => parameter.name === name);
    const parameter = this.model.value.parameters[index];
    const changed = () => {
      const others = this.setup.value.settings.filter(([other]) => other !== name);
      return value === parameter.value ? others : others.concat([[name, value]]);
    };
    const untouched = !this.frame.value.about.steps && !this.log.value.length;
    if (parameter.fixed || parameter.initial || untouched || this.frame.value.failure)
      return this.restart({ settings: changed() });
    const step = await this.engine.set(index, value);
    this.setup.value = { ...this.setup.value, settings: changed() };
    this.note(step, `${spaced(name)} set to ${quantity(parameter, value)}`);
    await this.advance(null);
  }

  async add(species: number, places: Point[]): Promise<Agent> {
    const { agent, at, step } = await this.engine.add(species, places);
    this.note(step, `${this.nameOf(agent)} put at ${figure(at.x)}, ${figure(at.y)}`);
    await this.advance(null);
    return agent;
  }

  select(agent: Agent | null): void {
    this.selected.value = agent;
    this.attempt(() => this.advance(null));
  }

  showLayer(layer: Layer | null): void {
    this.layer.value = layer;
    this.attempt(() => this.advance(null));
  }

  showOverlay(name: string, shown: boolean): void {
    this.hiddenOverlays.value = [
      ...this.hiddenOverlays.value.filter((other) => other !== name),
      ...(shown ? [] : [name]),
    ];
    this.attempt(() => this.advance(null));
  }

  nameOf({ species, id }: Agent): string {
    return `${spaced(this.model.value.species[species].name)} ${id}`;
  }

  note(step: number, what: string): void {
    this.log.value = [...this.log.value, { step, what }];
  }

  private begin(setup: Setup, opening: Opening, otherScenario: boolean): void {
    batch(() => {
      this.setup.value = { ...setup, settings: opening.settings };
      this.opening.value = opening;
      this.samples.value = [];
      this.log.value = [];
      this.selected.value = this.notice.value = null;
      if (otherScenario) this.chooseLayers(opening);
      if (opening.refused.length)
        this.say(`Left at the scenario's own value: ${opening.refused.join("; ")}.`);
      this.show(opening.frame);
    });
    this.showLayer(this.layer.value);
  }

  /** Plants that stand in a landscape are its picture; soil and canopy would only paint over that. */
  private chooseLayers({ model, frame }: Opening): void {
    const landscape = frame.about.terrain && model.species.some(({ plant }) => plant);
    const kind = model.layers.length ? "map" : model.fields.length && !landscape ? "field" : null;
    this.layer.value = kind && { kind, index: 0 };
    this.hiddenOverlays.value = ["ground types", ...(landscape ? ["canopy"] : [])];
  }

  private show(frame: Frame): void {
    if (frame.sameGrid) frame.grid = this.frame.value.grid;
    let samples = this.samples.value;
    for (const sample of frame.samples) {
      samples = [...samples, sample];
      if (samples.length === MOST_SAMPLES) samples = samples.filter((_, i) => i % 2 === 0);
    }
    batch(() => {
      if (frame.failure && !this.frame.value.failure) this.complain(frame.failure);
      this.samples.value = samples;
      this.frame.value = frame;
    });
  }
}
