// All that is on show in one run. The map and the 3D view both draw this.
import type { Outline } from "../engine/outlines";
import type { Frame } from "../engine/run";
import type { Agent, ModelInfo, Overlay, Point, Zone } from "../engine/types";
import type { Dressed } from "../models/rig";
import { Crowd } from "./crowd";
import { type GroundPicture, pictureOf } from "./field_picture";
import { Performance } from "./guide_gestures";
import { lookOf } from "./looks";
import { mix, ramp } from "./maths";
import { paintBoxes, type Stroke, strokesOf } from "./overlays";
import { distinctColour } from "./palette";
import { Relief } from "./relief";
import { Trails } from "./trails";

export const KILL_SECONDS = 1.5;
/** How long a far animal is drawn: one among many, and one of a few. */
const LEGIBLE_PIXELS = { many: 15, few: 30 };
const SETTLING_SECONDS = 1;

export interface Figure extends Point {
  crowd: Crowd;
  row: number;
  heading: number;
}

export class Tableau {
  readonly model: ModelInfo;
  readonly relief: Relief;
  readonly outlines: Outline[];
  readonly crowds: Crowd[];
  readonly trails: Trails[];
  readonly performance = new Performance();
  frame: Frame;
  picture: GroundPicture | null = null;
  /** Those that do not lie on the ground. */
  strokes: Stroke[] = [];
  obstructions: Stroke[] = [];
  /** The overlay that those came from. */
  walls: Overlay | null = null;
  /** With their ages, in real seconds. */
  kills: (Point & { age: number })[] = [];
  /** Real seconds for which things have been moving. Water and wings go by it. */
  clock = 0;
  /** Real seconds until the latest frame is reached; below 0 once it has been. */
  private remaining = 0;
  private gridPicture: GroundPicture | null = null;
  /** By shape, and then by label and the colour that was asked for. */
  private readonly markColours = {
    box: new Map<string, string>(),
    line: new Map<string, string>(),
    dot: new Map<string, string>(),
    ring: new Map<string, string>(),
  };

  constructor({ model, survey, outlines, frame, rigs }: Dressed) {
    this.outlines = outlines;
    this.model = model;
    this.frame = frame;
    this.relief = new Relief(survey, frame.about);
    this.crowds = model.species.map(
      (species, i) =>
        new Crowd(
          species,
          lookOf(species, model.species, this.relief.span, rigs.get(i)),
          frame.populations[i],
          frame.about,
        ),
    );
    this.paint(frame);
    this.trails = model.species.map(() => new Trails());
  }

  take(frame: Frame, glide: number, selected: Agent | null): void {
    if (frame === this.frame) return;
    if (frame.about.steps !== this.frame.about.steps) this.remaining = glide;
    this.remaining = Math.max(this.remaining, 1e-3);
    this.paint(frame);
    this.frame = frame;
    this.kills.push(
      ...frame.kills
        .slice(0, Math.max(0, 12 - this.kills.length))
        .map((place) => ({ ...place, age: 0 })),
    );
    frame.populations.forEach((population, i) => {
      if (this.model.species[i].moves)
        this.trails[i].extend(
          this.crowds[i].population,
          frame.about,
          selected?.species === i ? selected.id : undefined,
        );
      this.crowds[i].take(population, frame.about);
    });
  }

  /** Such as a plant's canopy, which has the name and the colour of its species, and so its key. */
  isSpecies({ label, colour }: Overlay["kinds"][number]): boolean {
    return this.model.species.some(
      (species) => species.name === label && species.colour === colour,
    );
  }

  /** Two kinds of mark with one shape are given different colours, which they keep for the run. */
  private recolour({ kinds }: Overlay): void {
    for (const kind of kinds.filter((kind) => kind.colour && !this.isSpecies(kind))) {
      const colours = this.markColours[kind.shape];
      const key = kind.label + kind.colour;
      kind.colour = colours.get(key) ?? distinctColour(kind.colour, [...colours.values()]);
      colours.set(key, kind.colour);
    }
  }

  private paint({ grid, overlays, obstructions }: Frame): void {
    for (const overlay of obstructions ? [obstructions, ...overlays] : overlays)
      this.recolour(overlay);
    const all = overlays.flatMap(strokesOf);
    const boxes = all.filter(({ shape }) => shape === "box");
    this.strokes = all.filter(({ shape }) => shape !== "box");
    if (obstructions) [this.walls, this.obstructions] = [obstructions, strokesOf(obstructions)];
    if (grid !== this.frame.grid) this.gridPicture = grid && pictureOf(grid, this.model);
    this.picture = boxes.length
      ? paintBoxes(boxes, this.relief, this.gridPicture)
      : this.gridPicture;
  }

  /** Whether more is going on than bodies settling into their poses, which the map does not show. */
  get lively(): boolean {
    return this.remaining > 0 || this.kills.length > 0 || !!this.guide;
  }

  /** Gives false once nothing is moving. */
  pass(seconds: number): boolean {
    if (this.remaining < -SETTLING_SECONDS && !this.kills.length) return false;
    const share = this.remaining > seconds ? seconds / this.remaining : 1;
    this.remaining -= seconds;
    this.clock += seconds;
    for (const crowd of this.crowds) crowd.glide(share, seconds);
    this.performance.pass(this.frame.tour, seconds);
    for (const kill of this.kills) kill.age += seconds;
    this.kills = this.kills.filter(({ age }) => age < KILL_SECONDS);
    return true;
  }

  /** When a step spans hours, day and night would only flicker. */
  get timeless(): boolean {
    const { weather, time, next_time } = this.frame.about;
    return !weather.given || next_time - time >= 3600;
  }

  get daylight(): number {
    return this.timeless ? 1 : this.frame.about.weather.daylight;
  }

  /** The zones that are boxes or ellipses. Polygons are among the outlines, and those with a cover are the ground. */
  get shapedZones(): Zone[] {
    return this.frame.about.zones.filter(
      ({ name }) =>
        !this.relief.covers.zones.includes(name) &&
        !this.outlines.some((outline) => outline.zone && outline.name === name),
    );
  }

  get guide(): Figure | null {
    const { tour } = this.frame;
    return this.find(tour && tour.profile >= 0 ? tour : null);
  }

  /** Null if there is no agent, or it has died. */
  find(agent: Agent | null): Figure | null {
    const crowd = agent && this.crowds[agent.species];
    const row = agent && crowd ? crowd.rowOf(agent.id) : -1;
    return crowd && row >= 0
      ? {
          crowd,
          row,
          x: crowd.shown.x[row],
          y: crowd.shown.y[row],
          heading: crowd.shown.heading[row],
        }
      : null;
  }

  /**
   * How many times life size to draw a species, so that it can be seen from afar and does not hide
   * its neighbours. One that has no size of its own shrinks in a crush.
   */
  magnifier({ look, species, count }: Crowd): (size: number, metresAPixel: number) => number {
    if (look.scenery) return () => 1;
    const animals = this.crowds.reduce(
      (sum, crowd) => sum + (crowd.look.scenery ? 0 : crowd.count),
      0,
    );
    const room = 0.7 * Math.sqrt((this.relief.width * this.relief.height) / animals);
    const least = species.sized ? 1 : Math.min(1, room / (look.size * look.length));
    const { many, few } = LEGIBLE_PIXELS;
    const legible = mix(few, many, ramp(Math.log10(count), 0.7, 3));
    return (size, metresAPixel) =>
      Math.max(
        least,
        Math.min(legible * metresAPixel, room) / (Math.max(size, look.size) * look.length),
      );
  }
}
