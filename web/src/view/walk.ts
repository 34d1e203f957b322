// Walking among the animals: the viewer becomes an agent, and keys lead it.
import { signal } from "@preact/signals";
import type { Agent, ModelInfo, Point } from "../engine/types";
import type { Lab } from "../state/lab";
import type { Notices } from "../state/notices";
import { LONGEST_WAIT, type Player, roundSpeed } from "../state/player";
import type { Gaze } from "./gaze";
import type { Tableau } from "./tableau";

export type Move = "ahead" | "back" | "left" | "right" | "run";

const TURN_A_SECOND = 1.6;
const RUNNING = 3.3;
/** A walk is in real time, unless a step is too long to wait for. Then it goes at this pace. */
const STEPS_A_SECOND = 2;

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

/** The walker is in the world only for as long as the walk lasts. */
export class Walk {
  readonly agent = signal<Agent | null>(null);
  readonly held = new Set<Move>();
  private pace = 1;
  private entering = false;
  /** The run's speed before the walk. */
  private speedBefore = 1;
  private restoreView = (): void => {};

  constructor(
    private readonly lab: Lab,
    private readonly player: Player,
    private readonly notices: Notices,
  ) {
    lab.opening.subscribe(() => this.letGo());
  }

  async begin(species: number, tableau: Tableau, gaze: Gaze): Promise<void> {
    if (this.entering) return;
    this.entering = true;
    try {
      this.end();
      await this.enter(species, tableau, gaze);
    } finally {
      this.entering = false;
    }
  }

  private async enter(species: number, tableau: Tableau, gaze: Gaze): Promise<void> {
    const { lab, player } = this;
    const { look, population } = tableau.crowds[species];
    const back = Math.min(gaze.distance / 2, 30 * look.size * look.length);
    const start = {
      x: gaze.x - back * Math.cos(gaze.bearing),
      y: gaze.y - back * Math.sin(gaze.bearing),
    };
    const usual = population.speed.reduce((a, b) => a + b, 0) / (population.speed.length || 1);
    this.pace = Math.max(usual, 0.4 * Math.sqrt(9.8 * look.size * look.length));
    this.speedBefore = player.speed.value;
    const view = { ...gaze };
    this.restoreView = () => Object.assign(gaze, view);
    player.speed.value = 1; // or the world would rush on while the walker is being put in
    const agent = await lab
      .add(species, placesNear(start, tableau.relief.span / 2))
      .catch((thrown) => {
        player.speed.value = this.speedBefore;
        throw thrown;
      });
    const { time, next_time } = lab.frame.value.about;
    const step = next_time - time;
    if (step > LONGEST_WAIT) player.speed.value = roundSpeed(STEPS_A_SECOND * step);
    player.lead = { agent, velocity: { x: 0, y: 0 } };
    this.agent.value = agent;
    player.play();
  }

  end(): void {
    const agent = this.agent.peek();
    this.letGo();
    if (!agent) return;
    this.restoreView();
    this.notices.attempt(() => this.lab.remove([agent]));
  }

  private letGo(): void {
    if (this.agent.peek()) this.player.speed.value = this.speedBefore;
    this.agent.value = this.player.lead = null;
    this.held.clear();
  }

  /** Call it at each of the screen's frames. */
  steer(tableau: Tableau, gaze: Gaze, seconds: number): void {
    const agent = this.agent.value;
    if (!agent) return;
    if (!tableau.find(agent)) {
      this.notices.say(`Your walk is over: ${this.lab.fateOf(agent)}.`);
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
