// Walking among the animals: the viewer becomes an agent, and keys lead it.
import { signal } from "@preact/signals";
import type { Agent, ModelInfo, Point } from "../engine/types";
import type { Lab } from "../state/lab";
import type { Player } from "../state/player";
import type { Gaze } from "./gaze";
import type { Tableau } from "./tableau";

export type Move = "ahead" | "back" | "left" | "right" | "run";

const TURN_A_SECOND = 1.6;
const RUNNING = 3.3;
const LEAST_STEPS_A_SECOND = 5;

/** The species that one can walk as: people first, and then those that most others notice. */
export function walkers({ species }: ModelInfo): number[] {
  const merit = (index: number) =>
    100 * Number(species[index].shape === "person") +
    species.filter(({ noticed }, other) => other !== index && noticed.includes(index)).length;
  return [...species.keys()]
    .filter((index) => species[index].moves)
    .sort((a, b) => merit(b) - merit(a));
}

/** Points on a spiral out from `centre`, for when that is taken or under water. */
function placesNear(centre: Point, reach: number): Point[] {
  return Array.from({ length: 200 }, (_, i) => ({
    x: centre.x + (reach * i * Math.cos(2.4 * i)) / 200,
    y: centre.y + (reach * i * Math.sin(2.4 * i)) / 200,
  }));
}

export class Walk {
  readonly agent = signal<Agent | null>(null);
  readonly held = new Set<Move>();
  /** One that was left standing is taken up again. */
  private readonly bodies = new Map<number, Agent>();
  private pace = 1;
  private entering = false;

  constructor(
    private readonly lab: Lab,
    private readonly player: Player,
  ) {
    lab.opening.subscribe(() => {
      this.bodies.clear();
      this.end();
    });
  }

  async begin(species: number, tableau: Tableau, gaze: Gaze): Promise<void> {
    if (this.entering) return;
    this.entering = true;
    try {
      await this.enter(species, tableau, gaze);
    } finally {
      this.entering = false;
    }
  }

  private async enter(species: number, tableau: Tableau, gaze: Gaze): Promise<void> {
    const { look, population } = tableau.crowds[species];
    const back = Math.min(gaze.distance / 2, 30 * look.size * look.length);
    const start = {
      x: gaze.x - back * Math.cos(gaze.bearing),
      y: gaze.y - back * Math.sin(gaze.bearing),
    };
    const earlier = this.bodies.get(species);
    const agent =
      earlier && tableau.find(earlier)
        ? earlier
        : await this.lab.add(species, placesNear(start, tableau.relief.span / 2));
    const usual = population.speed.reduce((a, b) => a + b, 0) / (population.speed.length || 1);
    this.pace = Math.max(usual, 0.4 * Math.sqrt(9.8 * look.size * look.length));
    this.bodies.set(species, agent);
    this.agent.value = agent;
    this.lab.note(this.lab.frame.value.about.steps, `you begin to lead ${this.lab.nameOf(agent)}`);
    const { time, next_time } = this.lab.frame.value.about;
    const { speeds, speed, playing } = this.player;
    speed.value =
      speeds.value.find(
        (value) => value >= 0.999 * Math.max(1, LEAST_STEPS_A_SECOND * (next_time - time)),
      ) ?? speed.value;
    playing.value = true;
  }

  end(): void {
    this.agent.value = this.player.lead = null;
    this.held.clear();
  }

  /** Call it at each of the screen's frames. */
  steer(tableau: Tableau, gaze: Gaze, seconds: number): void {
    const agent = this.agent.value;
    if (!agent) return;
    if (!tableau.find(agent)) {
      this.lab.say(`Your walk is over: ${this.lab.nameOf(agent)} has died.`);
      this.end();
      return;
    }
    const held = (move: Move) => Number(this.held.has(move));
    const speed = this.pace * (held("ahead") - held("back")) * (held("run") ? RUNNING : 1);
    gaze.bearing += TURN_A_SECOND * seconds * (held("left") - held("right"));
    this.player.lead = {
      agent,
      velocity: { x: speed * Math.cos(gaze.bearing), y: speed * Math.sin(gaze.bearing) },
    };
  }
}
