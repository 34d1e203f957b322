// A world that is being watched: it is stepped for a while, and then gives a frame to draw.
import { type Grid, Grids, type Layer } from "./grids";
import { type Charted, Sampler } from "./history";
import { complaintOf } from "./problem";
import { REAL_TRACKS, SIMULATED_TRACKS, Tracks } from "./tracks";
import type { Agent, Complaint, Explanation, Overlay, Point, TourInfo, WorldInfo } from "./types";
import type { World } from "./world";

/** One entry for each living agent of a species. */
export interface Population {
  ids: Float64Array;
  /** Each one's row in the frame before, or -1. It is null where there are too many to match. */
  before: Int32Array | null;
  x: Float32Array;
  y: Float32Array;
  heading: Float32Array;
  speed: Float32Array;
  state: Float32Array | null;
  stage: Float32Array | null;
  size: Float32Array | null;
  gauge: Float32Array | null;
  /** The share of a plant's height that has not been cut. */
  standing: Float32Array | null;
}

export interface Frame {
  about: WorldInfo;
  populations: Population[];
  /** These three are since the frame before. */
  samples: Charted[];
  kills: Point[];
  /** Of the chosen agent and the one that is led, those that have left the world alive. */
  departed: Agent[];
  /** For each species that has nobody now: when some will be released, or infinity. */
  arrivals: number[];
  grid: Grid | null;
  /** The grid is that of the frame before, and was not sent again. */
  sameGrid: boolean;
  overlays: Overlay[];
  /** The animals whose tracks are among the overlays. */
  tracked: Agent[];
  /** Only when they have changed. */
  obstructions: Overlay | null;
  why: Explanation | null;
  tour: TourInfo | null;
  hash: string | null;
  failure: Complaint | null;
}

/** What a frame is to hold, beyond the agents. */
export interface Watch {
  agent: Agent | null;
  layer: Layer | null;
  overlays: string[];
  hash: boolean;
}

/** Stepping stops at whichever of these comes first. */
export interface Goal {
  time: number;
  steps: number;
  lead: { agent: Agent; velocity: Point } | null;
}

/** What a run has gathered as it went, which is not in its world. */
export interface Gathered {
  seconds: Grids["seconds"];
  tracks: Tracks["tracks"];
}

const POINT_BYTES = 48;
/** Stepping gets twice as long as the page took to come back, within these limits, so that slow drawing does not starve it. */
const BUDGET_MS = { least: 30, most: 1000 };
const MOST_MATCHED = 30_000;
const MOST_KILLS = 20;
/** A tree's size is the width of its trunk, which is this share of its crown's. */
const TRUNK = 1 / 8;

/** The overlay that is always shown. */
export const OBSTRUCTIONS = "obstructions";

export class Run {
  private readonly grids: Grids;
  private readonly tracks: Tracks | null;
  private readonly killKind: number;
  private readonly leaveKind: number;
  private rows: (Map<number, number> | null)[] = [];
  private steps: number;
  private rested = Infinity;
  private walls = "";
  private grid: Grid | null = null;
  /** How many of the tour's stops the page has for good. The last two may yet change. */
  private settledStops = 0;
  readonly sampler: Sampler;
  private kills: Point[] = [];
  private readonly departed: Agent[] = [];
  failure: Complaint | null = null;

  /** `resumed` is for a world that has been rewound. */
  constructor(
    readonly world: World,
    resumed?: { gathered?: Gathered; every: number; until: number },
  ) {
    const about = world.about();
    this.steps = about.steps;

    this.grids = new Grids(world, about);
    this.tracks = world.model.info.overlays.includes(REAL_TRACKS) ? new Tracks(world, about) : null;
    this.killKind = world.model.info.events.indexOf("kill");
    this.leaveKind = world.model.info.events.indexOf("leave");
    this.sampler = new Sampler(
      world,
      resumed?.every ?? (about.record_every || about.next_time),
      resumed?.until,
    );
    if (!resumed?.gathered) return;
    const { seconds, tracks } = structuredClone(resumed.gathered);
    this.grids.seconds = seconds;
    if (this.tracks) this.tracks.tracks = tracks;
  }

  /** A copy, and about how many bytes that takes. */
  gathered(): [Gathered, number] {
    const gathered = structuredClone({
      seconds: this.grids.seconds,
      tracks: this.tracks?.tracks ?? [],
    });
    const sizes = [
      ...gathered.seconds.map((cells) => cells?.byteLength ?? 0),
      ...gathered.tracks.map(({ points }) => POINT_BYTES * points.length),
    ];
    return [gathered, sizes.reduce((a, b) => a + b, 0)];
  }

  advance({ time, steps, lead }: Goal, chosen: Agent | null): void {
    const watched = this.leaveKind < 0 ? [] : [chosen, lead?.agent].filter((agent) => !!agent);
    const began = performance.now();
    const deadline =
      began + Math.min(Math.max(2 * (began - this.rested), BUDGET_MS.least), BUDGET_MS.most);
    try {
      while (
        !this.failure &&
        this.world.time < time &&
        this.steps < steps &&
        performance.now() < deadline
      ) {
        if (lead) this.world.lead(lead.agent, lead.velocity);
        this.step();
        this.departed.push(...watched.filter((agent) => this.world.befell(this.leaveKind, agent)));
      }
    } catch (thrown) {
      this.failure = complaintOf(thrown);
    }
    this.rested = performance.now();
  }

  frame(watch: Watch): Frame {
    const { world } = this;
    const about = world.about();
    const names = world.model.info.overlays;
    const [walls, shownWalls] = [JSON.stringify(about.walls), this.walls];
    this.walls = walls;
    const grid = watch.layer && this.grids.read(watch.layer, about);
    const sameGrid = !!grid && grid === this.grid;
    this.grid = grid;
    const overlays = names.flatMap((name, i) =>
      watch.overlays.includes(name) ? [world.overlay(i, watch.agent)] : [],
    );
    const tracks = watch.overlays.includes(SIMULATED_TRACKS) ? this.tracks : null;
    if (tracks) overlays.push(tracks.overlay());
    return {
      about,
      populations: world.model.info.species.map((_, species) => this.population(species)),
      samples: this.sampler.fresh.splice(0),
      kills: this.kills.splice(0),
      departed: this.departed.splice(0),
      arrivals: about.counts.map((count, species) =>
        count ? Infinity : world.nextRelease(species),
      ),
      grid: sameGrid ? null : grid,
      sameGrid,
      overlays,
      tracked: tracks?.agents ?? [],
      obstructions:
        about.arena && walls !== shownWalls
          ? world.overlay(names.indexOf(OBSTRUCTIONS), null)
          : null,
      why: watch.agent && world.explain(watch.agent),
      tour: this.tour(),
      hash: watch.hash ? world.hash() : null,
      failure: this.failure,
    };
  }

  chooseGuide(profile: string): void {
    this.world.tell("choose_guide", profile);
    this.settledStops = 0;
  }

  private tour(): TourInfo | null {
    if (!this.world.model.info.profiles.length) return null;
    const tour = this.world.tour(this.settledStops);
    this.settledStops = Math.max(0, tour.first + tour.stops.length - 2);
    return tour;
  }

  private step(): void {
    const { world } = this;
    world.step();
    this.steps++;
    this.grids.spend();
    this.tracks?.extend();
    this.kills.push(...world.eventPlaces(this.killKind, MOST_KILLS - this.kills.length));
    this.sampler.look();
  }

  private population(species: number): Population {
    const { states, stages, sized, gauge, plant, shape, modelled } =
      this.world.model.info.species[species];
    const column = (name: string) => this.world.column(species, name);
    const ids = this.world.ids(species);
    const earlier = this.rows[species];
    const rows = ids.length <= MOST_MATCHED && !plant ? new Map<number, number>() : null;
    for (let row = 0; rows && row < ids.length; row++) rows.set(ids[row], row);
    this.rows[species] = rows;
    return {
      ids,
      before:
        earlier && rows
          ? new Int32Array(ids.length).map((_, row) => earlier.get(ids[row]) ?? -1)
          : null,
      x: column("x"),
      y: column("y"),
      heading: column("heading"),
      speed: column("speed"),
      state: states.length ? column("state") : null,
      stage: stages.length ? column("stage") : null,
      size: sized
        ? column("body.size")
        : plant
          ? column("radius").map(
              (radius) => (shape === "tree" && !modelled ? TRUNK : 1) * 2 * radius,
            )
          : null,
      standing: plant ? column("standing") : null,
      gauge: gauge ? column(gauge) : null,
    };
  }
}
