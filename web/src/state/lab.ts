// The run that is being watched, and what users do to it as it goes. The workspace says what to run.
import { batch, computed, signal } from "@preact/signals";
import type { Connection } from "../engine/connect";
import type { Layer } from "../engine/grids";
import { type Charted, withSample } from "../engine/history";
import { OUTLINES } from "../engine/outlines";
import { type Frame, type Goal, OBSTRUCTIONS } from "../engine/run";
import type { Moment, Start } from "../engine/service";
import { REAL_TRACKS, SIMULATED_TRACKS } from "../engine/tracks";
import type { Agent, Point } from "../engine/types";
import type { Dressed } from "../models/rig";
import { clock, quantity } from "../text/units";
import { figure, spaced } from "../text/words";
import type { Notices } from "./notices";

export interface Deed extends Moment {
  what: string;
  /** The charts mark it. */
  charted: boolean;
  /** What it changed in the set-up, and that as it was before. */
  change?: { from: Partial<Start>; to: Partial<Start> };
}

const keyOf = ({ species, id }: Agent): string => `${species} ${id}`;

export class Lab {
  readonly opening;
  readonly frame;
  readonly samples = signal<Charted[]>([]);
  /** The samples of the course that the run took before it was rewound. */
  readonly earlier = signal<Charted[]>([]);
  /** After a rewind, the later of these are still to happen again. */
  readonly deeds = signal<Deed[]>([]);
  private readonly doneCount = computed(
    () => this.deeds.value.filter(({ steps }) => steps <= this.frame.value.about.steps).length,
  );
  readonly log = computed(() => this.deeds.value.slice(0, this.doneCount.value));
  /** The latest time on the run's present course that it has been at. */
  readonly reached = signal(0);
  readonly selected = signal<Agent | null>(null);
  /** Those that the user has put in, and not taken out. */
  readonly placed = signal<Agent[]>([]);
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
  /** How each that did not die came to be gone. */
  private readonly fates = new Map<string, string>();
  /** Something has been done since the last rewind. */
  private forked = false;

  constructor(
    private readonly notices: Notices,
    public engine: Connection,
    opening: Dressed,
  ) {
    this.opening = signal(opening);
    this.frame = signal(opening.frame);
  }

  /** Closes the run that was being watched. */
  watch(engine: Connection, opening: Dressed, otherScenario: boolean): void {
    this.engine.close();
    this.engine = engine;
    this.fates.clear();
    batch(() => {
      this.opening.value = opening;
      this.samples.value = [];
      this.earlier.value = [];
      this.deeds.value = [];
      this.reached.value = 0;
      this.placed.value = [];
      this.selected.value = null;
      if (otherScenario) this.chooseLayers(opening);
      this.show(opening.frame);
    });
    this.look();
  }

  /** Steps towards the goal for a moment; with none, only looks again. */
  async advance(goal: Goal | null, hash = true): Promise<Frame> {
    const { engine } = this;
    const watch = {
      agent: this.selected.value,
      layer: this.layer.value,
      overlays: this.overlays.value.filter((name) => !this.hiddenOverlays.value.includes(name)),
      hash,
    };
    const frame = await engine.ask((service) => service.advance(goal, watch));
    if (engine === this.engine) this.show(frame);
    return frame;
  }

  /** It lands at this time or before it. */
  async rewind(time: number): Promise<void> {
    await this.engine.ask((service) => service.rewind(time));
    const all = this.samples.value;
    this.fates.clear();
    batch(() => {
      if (this.forked || all.length > this.earlier.value.length) this.earlier.value = all;
      this.forked = false;
      this.samples.value = all.filter((sample) => sample.time <= time);
    });
    await this.advance(null);
  }

  look(): Promise<unknown> {
    return this.notices.attempt(() => this.advance(null));
  }

  /** It has taken no step, and nothing has been done to it that a restart would undo. */
  get untouched(): boolean {
    return !this.frame.value.about.steps && !this.deeds.value.length && !this.reached.value;
  }

  async set(index: number, value: number, change: Deed["change"]): Promise<void> {
    const parameter = this.model.value.parameters[index];
    const moment = await this.engine.ask((service) => service.set(index, value));
    await this.record(
      moment,
      `${spaced(parameter.name)} set to ${quantity(parameter, value)}`,
      true,
      change,
    );
  }

  /** Sets a time to now, in this run alone. */
  async cue(index: number): Promise<void> {
    const { button } = this.model.value.parameters[index];
    const moment = await this.engine.ask((service) => service.cue(index));
    this.notices.say(`${button} From ${clock(moment.time)}, in this run.`);
    await this.record(moment, button, true);
  }

  async add(species: number, places: Point[]): Promise<Agent> {
    const { agent, at, ...moment } = await this.engine.ask((service) =>
      service.add(species, places),
    );
    this.placed.value = [...this.placed.value, agent];
    await this.record(
      moment,
      `${this.nameOf(agent)} put at ${figure(at.x)}, ${figure(at.y)}`,
      true,
    );
    return agent;
  }

  /** Gives the names of those that were still there to take out. */
  async remove(agents: Agent[]): Promise<string> {
    const { removed, ...moment } = await this.engine.ask((service) => service.remove(agents));
    const names = removed.map((agent) => this.nameOf(agent)).join(", ");
    const keys = new Set(agents.map(keyOf));
    for (const agent of removed) this.fates.set(keyOf(agent), "has been taken out");
    this.placed.value = this.placed.value.filter((agent) => !keys.has(keyOf(agent)));
    if (names) await this.record(moment, `${names} taken out`, true);
    return names;
  }

  /** Puts it in the log, and shows what came of it. */
  async record(
    { steps, time }: Moment,
    what: string,
    charted = false,
    change?: Deed["change"],
  ): Promise<void> {
    this.deeds.value = [
      ...this.deeds.value.filter((deed) => deed.steps <= steps),
      { steps, time, what, charted, change },
    ];
    this.samples.value = this.samples.value.filter((sample) => sample.time <= time);
    this.reached.value = time;
    this.forked = true;
    await this.advance(null);
  }

  select(agent: Agent | null): void {
    this.selected.value = agent;
    this.look();
  }

  showLayer(layer: Layer | null): void {
    this.layer.value = layer;
    this.look();
  }

  showOverlay(name: string, shown: boolean): void {
    this.hiddenOverlays.value = [
      ...this.hiddenOverlays.value.filter((other) => other !== name),
      ...(shown ? [] : [name]),
    ];
    this.look();
  }

  nameOf({ species, id }: Agent): string {
    return `${spaced(this.model.value.species[species].name)} ${id}`;
  }

  /** Of one that is no longer in the world, such as "deer 3 has died". */
  fateOf(agent: Agent): string {
    return `${this.nameOf(agent)} ${this.fates.get(keyOf(agent)) ?? "has died"}`;
  }

  /** Plants that stand in a landscape are its picture; soil and canopy would only paint over that. */
  private chooseLayers({ model, frame }: Dressed): void {
    const landscape = frame.about.terrain && model.species.some(({ plant }) => plant);
    const kind = model.layers.length ? "map" : model.fields.length && !landscape ? "field" : null;
    this.layer.value = kind && { kind, index: 0 };
    this.hiddenOverlays.value = ["ground types", ...(landscape ? ["canopy"] : [])];
  }

  private show(frame: Frame): void {
    if (frame.sameGrid) frame.grid = this.frame.value.grid;
    for (const agent of frame.departed) this.fates.set(keyOf(agent), "has left");
    batch(() => {
      this.samples.value = frame.samples.reduce(withSample, this.samples.value);
      this.reached.value = Math.max(this.reached.value, frame.about.time);
      this.frame.value = frame;
    });
  }
}
