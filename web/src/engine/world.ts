// One run of a model.
import type { Core } from "./core";
import type { Model } from "./model";
import {
  type Agent,
  type Explanation,
  type Line,
  type Overlay,
  type Point,
  STROKE_FLOATS,
  type TourInfo,
  type WorldInfo,
} from "./types";

/** All that is counted or measured at one time. */
export interface Sample {
  time: number;
  counts: number[];
  events: number[];
  measures: (number | null)[];
}

export class World {
  private readonly core: Core;

  constructor(
    readonly model: Model,
    readonly address: number,
  ) {
    this.core = model.core;
  }

  destroy(): void {
    this.core.c.eco_world_destroy(this.address);
  }

  step(): void {
    this.core.check(this.core.c.eco_world_step(this.address, this.core.error));
  }

  runTo(time: number): void {
    while (!this.core.c.eco_world_reached(this.address, time)) this.step();
  }

  set(parameter: number, value: number): void {
    this.core.check(this.core.c.lab_set(this.address, parameter, value));
  }

  add(species: number, { x, y }: Point): Agent {
    const id = this.core.c.lab_add(this.address, species, x, y);
    this.core.check(id >= 0);
    return { species, id };
  }

  /** Returns false when the agent is no longer there. */
  remove({ species, id }: Agent): boolean {
    return !!this.core.c.eco_world_remove(this.address, species, BigInt(id), this.core.error);
  }

  /** Whether an event of this kind happened to it in the latest step. */
  befell(kind: number, { species, id }: Agent): boolean {
    return !!this.core.c.lab_befell(this.address, kind, species, id);
  }

  /** How long the species was awake for in the latest step. */
  lived(species: number): number {
    return this.core.c.eco_world_lived(this.address, species);
  }

  nextRelease(species: number): number {
    return this.core.c.eco_world_next_release(this.address, species);
  }

  /** Returns false when the agent has died. */
  lead({ species, id }: Agent, velocity: Point): boolean {
    const { c, error } = this.core;
    return !!c.eco_world_lead(this.address, species, BigInt(id), velocity.x, velocity.y, error);
  }

  get time(): number {
    return this.core.c.lab_time(this.address);
  }

  about(): WorldInfo {
    this.core.c.lab_describe_world(this.model.address, this.address);
    return this.core.json();
  }

  hash(): string {
    const hash = BigInt(this.core.c.eco_world_hash(this.address));
    return BigInt.asUintN(64, hash).toString(16).padStart(16, "0");
  }

  count(species: number): number {
    return this.core.c.lab_count(this.address, species);
  }

  ids(species: number): Float64Array {
    const count = this.count(species);
    const room = this.core.scratch(8 * count);
    this.core.check(
      this.core.c.eco_world_read_ids(this.address, species, room, count, this.core.error),
    );
    const halves = new Uint32Array(this.core.buffer, room, 2 * count);
    return new Float64Array(count).map((_, row) => halves[2 * row] + 2 ** 32 * halves[2 * row + 1]);
  }

  column(species: number, name: string): Float32Array {
    const { core } = this;
    const count = this.count(species);
    const room = core.scratch(4 * count);
    core.withTexts([name], (text) =>
      core.check(core.c.eco_world_read(this.address, species, text, room, count, core.error)),
    );
    return this.floats(room, count).slice();
  }

  floats(address: number, count: number): Float32Array {
    return new Float32Array(this.core.buffer, address, count);
  }

  /** The address of a layer's cells, which changes with its band. */
  layerCells(index: number): number {
    return this.core.c.lab_layer_cells(this.address, index) >>> 0;
  }

  sample(): Sample {
    const { core } = this;
    const { time, counts, events } = this.about();
    const count = this.model.info.measures.length;
    const room = core.scratch(8 * count);
    core.check(core.c.eco_world_measure(this.address, room, core.error));
    const measures = Array.from(new Float64Array(core.buffer, room, count), (value) =>
      Number.isFinite(value) ? value : null,
    );
    return { time, counts, events, measures };
  }

  eventPlaces(kind: number, most: number): Point[] {
    const room = this.core.scratch(8 * most);
    const length = this.core.c.lab_event_places(this.address, kind, room, most);
    const places = this.floats(room, 2 * length);
    return Array.from({ length }, (_, i) => ({ x: places[2 * i], y: places[2 * i + 1] }));
  }

  survey(across: number, up: number): Float32Array {
    const count = (across + 1) * (up + 1);
    const room = this.core.scratch(4 * count);
    this.core.c.lab_survey(this.address, across, up, room);
    return this.floats(room, count).slice();
  }

  overlay(index: number, owner: Agent | null): Overlay {
    this.core.c.lab_overlay(this.address, index, owner?.id ?? -1);
    const { kinds, address, count } = this.core.json<
      Pick<Overlay, "kinds"> & { address: number; count: number }
    >();
    return { kinds, strokes: this.floats(address, STROKE_FLOATS * count).slice() };
  }

  /** Null when the agent has died, or the world has failed. */
  explain({ species, id }: Agent): Explanation | null {
    const { core } = this;
    return core.c.lab_explain(this.model.address, this.address, species, id, core.error)
      ? core.json()
      : null;
  }

  tour(first: number): TourInfo {
    this.core.c.lab_describe_tour(this.address, first, this.core.error);
    return this.core.json();
  }

  /** Chooses the guide by her profile, asks her about a topic, or puts a question to her. */
  tell(what: "choose_guide" | "ask_guide" | "question_guide", name: string): void {
    const { core } = this;
    core.withTexts([name], (text) =>
      core.check(core.c[`eco_world_${what}`](this.address, text, core.error)),
    );
  }

  interview(profile: string, question: string): Line[] {
    const { core } = this;
    core.withTexts([profile, question], (...texts) =>
      core.check(core.c.lab_interview(this.address, ...texts, core.error)),
    );
    return core.json();
  }

  snapshot(): Uint8Array {
    this.core.check(this.core.c.lab_save(this.address));
    return this.core.reply();
  }

  /** How many interventions there have been. */
  get logged(): number {
    return this.core.c.eco_world_logged(this.address);
  }

  /** This world is `later` as it was with so many logged. It will make the rest as it comes to them. */
  takePast(later: World, logged: number): void {
    this.core.check(
      this.core.c.eco_world_take_past(this.address, later.address, logged, this.core.error),
    );
  }

  dropFuture(): void {
    this.core.c.eco_world_drop_future(this.address);
  }

  replay(): Uint8Array {
    this.core.check(this.core.c.lab_save_replay(this.address));
    return this.core.reply();
  }
}
