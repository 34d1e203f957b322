// The guide's gestures, and the special effects that go with her words.
import type { Point, TourInfo } from "../engine/types";
import { scatter } from "./maths";

/** How far the right arm and the left are raised, in radians, and how far the head is bowed. */
export type Posture = [right: number, left: number, bow: number];

const GESTURES: Record<string, (beat: number) => Posture> = {
  talk: (beat) => [0.7 + 0.2 * beat, 0.2, 0],
  point: (beat) => [1.75 + 0.05 * beat, 0, 0],
  open_arms: (beat) => [1.2 + 0.1 * beat, 1.2 + 0.1 * beat, 0],
  raise: (beat) => [2.6 + 0.05 * beat, 2.6 + 0.05 * beat, -0.4],
  fist: (beat) => [2.5 + 0.4 * beat, 0, 0.2],
  bow: () => [0.25, 0.25, 1],
};

interface Effect {
  /** A colour over the whole picture. */
  wash?(age: number): string;
  /** Specks: how many, and where one is, as a share of the picture from the guide's feet, at a share of its life. */
  specks?: {
    count: number;
    lifetime: number;
    colour: string;
    at(life: number, u: number, v: number): [x: number, y: number, radius: number, length?: number];
  };
}

const EFFECTS: Record<string, Effect> = {
  rain: {
    wash: () => "#2a3a5040",
    specks: {
      count: 160,
      lifetime: 0.7,
      colour: "#dbe9ff",
      at: (life, u) => [3 * u - 1.5, 1.6 * life - 1, 0.001, 0.04],
    },
  },
  thunder: { wash: (age) => `rgb(15 18 40 / ${0.42 + 0.1 * Math.sin(2 * age)})` },
  night: {
    wash: () => "#0a103090",
    specks: {
      count: 70,
      lifetime: 4,
      colour: "#fff",
      at: (_, u, v) => [3 * u - 1.5, -0.3 - 0.4 * v, 0.002],
    },
  },
  glow: {
    wash: () => "#ffc84a28",
    specks: {
      count: 40,
      lifetime: 3,
      colour: "#fff2b0",
      at: (life, u, v) => [0.7 * u - 0.35, -0.3 * v - 0.15 * life, 0.004],
    },
  },
  fire: {
    wash: () => "#c8320026",
    specks: {
      count: 70,
      lifetime: 1.2,
      colour: "#ff8a1e",
      at: (life, u, v) => [
        0.25 + 0.16 * (u - 0.5) * (1 - life),
        -0.28 * life * (0.4 + v),
        0.025 * (1 - life),
      ],
    },
  },
  smoke: {
    specks: {
      count: 30,
      lifetime: 4,
      colour: "#d8d8d870",
      at: (life, u) => [0.22 + life * (0.25 * u - 0.05), -0.5 * life, 0.01 + 0.06 * life],
    },
  },
  dust: {
    wash: () => "#c9a56030",
    specks: {
      count: 45,
      lifetime: 3,
      colour: "#d9c49370",
      at: (life, u, v) => [1.2 * u - 0.9 + 0.6 * life, 0.05 - 0.2 * v, 0.02 + 0.04 * v],
    },
  },
};

const CHANGES_A_SECOND = 5;

export class Performance {
  readonly posture: Posture = [0, 0, 0];
  private effect = "";
  private age = 0;
  private clock = 0;

  /** A gesture that it does not know is shown as talking; the caption names it. */
  pass(tour: TourInfo | null, seconds: number): void {
    const line = tour?.stops.at(-1)?.lines[tour.line];
    const gesture =
      line && (Object.hasOwn(GESTURES, line.gesture) ? GESTURES[line.gesture] : GESTURES.talk);
    this.clock += seconds;
    this.age = line?.effect === this.effect ? this.age + seconds : 0;
    this.effect = line?.effect ?? "";
    (gesture?.(Math.sin(4 * this.clock)) ?? [0, 0, 0]).forEach((wanted, i) => {
      this.posture[i] += (wanted - this.posture[i]) * Math.min(1, CHANGES_A_SECOND * seconds);
    });
  }

  /** `feet` is the guide's pixel. */
  draw(pen: CanvasRenderingContext2D, feet: Point, width: number, height: number): void {
    if (!Object.hasOwn(EFFECTS, this.effect)) return;
    const { wash, specks } = EFFECTS[this.effect];
    const strength = Math.min(1, 2 * this.age);
    pen.globalAlpha = strength;
    pen.fillStyle = wash?.(this.age) ?? "#0000";
    pen.fillRect(0, 0, width, height);
    for (let i = 0; specks && i < specks.count; i++) {
      const life = (this.age / specks.lifetime + scatter(i, 3)) % 1;
      const [x, y, radius, length = 0] = specks.at(life, scatter(i, 4), scatter(i, 5));
      pen.globalAlpha = strength * Math.sin(Math.PI * life);
      pen.fillStyle = specks.colour;
      pen.beginPath();
      pen.ellipse(
        feet.x + x * height,
        feet.y + y * height,
        radius * height,
        (radius + length / 2) * height,
        0,
        0,
        2 * Math.PI,
      );
      pen.fill();
    }
    pen.globalAlpha = 1;
  }
}
