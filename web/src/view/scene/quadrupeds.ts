// Four-legged bodies: one plan, with different proportions.
import { type Joint, type Kit, MOTION, type Paint, type Station } from "./kit";

const DARK = "#2a2420";
const PALE = "#f1eadb";

export interface Build {
  /** The height of the belly, and half the depth and width of the trunk. */
  belly: number;
  depth: number;
  width: number;
  leg: number;
  /** From the shoulder to the back of the head. */
  neck: [forward: number, up: number];
  head: [length: number, radius: number, droop: number];
  ear: [length: number, width: number, spread: number];
  tail: [length: number, radius: number, drop: number];
  /** How far the neck swings to graze, in radians. */
  stoop: number;
  horns?: "swept" | "antlers" | "short";
  fleece?: boolean;
  face?: Paint;
  shins?: Paint;
  tailPaint?: Paint;
  tailTip?: Paint;
}

export const BUILDS: Record<string, Build> = {
  antelope: {
    belly: 0.38,
    depth: 0.135,
    width: 0.105,
    leg: 0.022,
    neck: [0.13, 0.25],
    head: [0.2, 0.052, 0.08],
    ear: [0.09, 0.02, 1],
    tail: [0.06, 0.014, 0.22],
    stoop: 1.95,
    horns: "swept",
    shins: 0.55,
    tailTip: DARK,
  },
  deer: {
    belly: 0.39,
    depth: 0.125,
    width: 0.1,
    leg: 0.02,
    neck: [0.12, 0.27],
    head: [0.18, 0.05, 0.05],
    ear: [0.1, 0.028, 0.9],
    tail: [0.07, 0.028, 0.04],
    stoop: 2,
    horns: "antlers",
    shins: 0.7,
    tailTip: PALE,
  },
  sheep: {
    belly: 0.22,
    depth: 0.18,
    width: 0.17,
    leg: 0.026,
    neck: [0.14, 0.13],
    head: [0.19, 0.068, 0.08],
    ear: [0.09, 0.024, 3],
    tail: [0.06, 0.035, 0.1],
    stoop: 1.35,
    fleece: true,
    face: "#4a403a",
    shins: "#4a403a",
  },
  cow: {
    belly: 0.25,
    depth: 0.175,
    width: 0.145,
    leg: 0.034,
    neck: [0.14, 0.08],
    head: [0.2, 0.075, 0.1],
    ear: [0.07, 0.024, 3],
    tail: [0.05, 0.012, 0.32],
    stoop: 1.2,
    horns: "short",
    face: PALE,
    tailTip: DARK,
  },
  hare: {
    belly: 0.13,
    depth: 0.17,
    width: 0.14,
    leg: 0.035,
    neck: [0.08, 0.15],
    head: [0.2, 0.09, 0.05],
    ear: [0.32, 0.04, 0.25],
    tail: [0.1, 0.06, -0.04],
    stoop: 1.1,
    tailPaint: PALE,
  },
  mouse: {
    belly: 0.05,
    depth: 0.16,
    width: 0.17,
    leg: 0.022,
    neck: [0.06, 0.0],
    head: [0.3, 0.115, 0.06],
    ear: [0.15, 0.07, 0.8],
    tail: [0.85, 0.02, 0.18],
    stoop: 0.35,
    shins: "#e3a8a0",
    tailPaint: "#d9a29a",
  },
  wolf: {
    belly: 0.28,
    depth: 0.125,
    width: 0.095,
    leg: 0.027,
    neck: [0.13, 0.1],
    head: [0.23, 0.075, 0.03],
    ear: [0.09, 0.03, 0.35],
    tail: [0.26, 0.042, 0.17],
    stoop: 1.25,
    shins: 0.75,
    tailTip: 0.35,
  },
  fox: {
    belly: 0.2,
    depth: 0.105,
    width: 0.085,
    leg: 0.021,
    neck: [0.11, 0.1],
    head: [0.22, 0.072, 0.03],
    ear: [0.12, 0.038, 0.35],
    tail: [0.42, 0.065, 0.08],
    stoop: 1.1,
    shins: DARK,
    tailTip: PALE,
  },
};

function addTrunk(kit: Kit, { belly, depth, width, fleece }: Build): void {
  const y = belly + depth;
  if (fleece) {
    kit.lump([-0.03, y, 0], [0.38, 1.15 * depth, 1.15 * width], 1.15, 0.09, 1);
    return;
  }
  const profile = [
    [-0.38, 0.25, 0.45],
    [-0.29, 0.08, 0.95],
    [-0.08, 0.08, 0.88],
    [0.16, -0.02, 1.08],
    [0.3, 0.1, 0.65],
  ];
  kit.tube(
    profile.map(([x, lift, girth]) => [x, y + lift * depth, 0, girth * depth, girth * width]),
    1,
    7,
    PALE,
  );
}

function addLegs(kit: Kit, { belly, depth, width, leg, shins = 0.85 }: Build): void {
  const hip = belly + 0.7 * depth;
  for (const front of [0, 1])
    kit.paired((side) => {
      const [x, z] = [front ? 0.19 : -0.27, 0.62 * width * side];
      const knee: Station = [x + (front ? 0.005 : -0.05), 0.55 * belly, z, 1.1 * leg];
      kit.jointed([MOTION.leg, x, hip, 2 * front + Number(side > 0)], () => {
        kit.tube(
          [
            [x, hip + 0.2 * depth, z, (front ? 0.45 : 0.65) * depth, 0.42 * width],
            [x, belly, z, 2 * leg, 1.4 * leg],
            knee,
          ],
          0.92,
          5,
        );
        kit.tube(
          [knee, [knee[0] + 0.01, 0.03, z, 0.75 * leg], [knee[0] + 0.025, 0, z, 1.2 * leg]],
          shins,
          4,
        );
      });
    });
}

function addHorns(kit: Kit, kind: Build["horns"], x: number, y: number, side: number): void {
  const horn = (paint: Paint, radius: number, ...points: number[][]) =>
    kit.tube(
      points.map(([dx, dy, dz], i) => [
        x + dx,
        y + dy,
        side * dz,
        radius * (1 - (0.85 * i) / (points.length - 1)),
      ]),
      paint,
      4,
    );
  if (kind === "swept")
    horn(
      DARK,
      0.016,
      [0.02, 0, 0.02],
      [-0.01, 0.11, 0.03],
      [-0.08, 0.2, 0.045],
      [-0.19, 0.23, 0.06],
    );
  if (kind === "short")
    horn(PALE, 0.017, [0.01, -0.01, 0.04], [0.01, 0.02, 0.11], [0.04, 0.08, 0.13]);
  if (kind !== "antlers") return;
  horn(
    "#d8c7a3",
    0.011,
    [0.01, 0, 0.02],
    [-0.04, 0.09, 0.07],
    [-0.05, 0.17, 0.09],
    [-0.01, 0.24, 0.07],
  );
  horn("#d8c7a3", 0.008, [-0.02, 0.06, 0.05], [0.06, 0.12, 0.06]);
  horn("#d8c7a3", 0.008, [-0.045, 0.13, 0.08], [0.03, 0.19, 0.11]);
}

export const pollOf = ({ belly, depth, neck }: Build): [number, number] => [
  0.22 + neck[0],
  belly + 1.05 * depth + neck[1],
];

function addHead(kit: Kit, build: Build): void {
  const { depth, width, neck, face = 1 } = build;
  const [length, radius, droop] = build.head;
  const [ear, earWidth, spread] = build.ear;
  const shoulder = [pollOf(build)[0] - neck[0], pollOf(build)[1] - neck[1]];
  const [x, y] = pollOf(build);
  const joint = (motion: number): Joint => [
    motion,
    shoulder[0],
    shoulder[1] - 0.3 * depth,
    build.stoop,
  ];
  kit.jointed(joint(MOTION.neck), () => {
    kit.tube(
      [
        [shoulder[0] - 0.03, shoulder[1] - 0.02, 0, 0.78 * depth, 0.7 * width],
        [x, y, 0, 0.9 * radius, 0.8 * radius],
      ],
      1,
      6,
    );
  });
  kit.jointed(joint(MOTION.head), () => {
    const along = (share: number, girth: number): Station => [
      x + share * length,
      y - share * droop,
      0,
      girth * radius,
      0.9 * girth * radius,
    ];
    kit.tube(
      [along(-0.22, 0.55), along(0.1, 1.1), along(0.45, 0.8), along(0.62, 0.52), along(0.95, 0.4)],
      face,
      6,
      PALE,
    );
    kit.tube([along(0.93, 0.36), along(1.03, 0.24)], DARK, 4);
    kit.paired((side) => {
      const reach = ear / Math.hypot(1, spread);
      const at = (share: number, girth: number): Station => [
        x - 0.02 - 0.25 * share * ear,
        y + 0.6 * radius + share * reach,
        side * (0.6 * radius + share * reach * spread),
        0.45 * girth,
        girth,
      ];
      kit.tube(
        [at(0, 0.6 * earWidth), at(0.5, earWidth), at(1, 0.3 * earWidth)],
        typeof face === "number" ? 0.7 : face,
        4,
      );
      kit.lump(
        [x + 0.33 * length, y - 0.33 * droop + 0.35 * radius, 0.7 * side * radius],
        [0.17 * radius, 0.17 * radius, 0.17 * radius],
        DARK,
      );
      addHorns(kit, build.horns, x, y + 0.8 * radius, side);
    });
  });
}

function addTail(
  kit: Kit,
  { belly, depth, tail, tailPaint = 0.9, tailTip = tailPaint }: Build,
): void {
  const [length, radius, drop] = tail;
  const y = belly + 1.35 * depth;
  const at = (share: number, girth: number): Station => [
    -0.36 - Math.sqrt(share) * length,
    y - share * drop,
    0,
    girth * radius,
  ];
  kit.jointed([MOTION.tail, -0.36, y, 0], () => {
    kit.tube([at(0, 0.6), at(0.25, 1), at(0.7, 0.9)], tailPaint, 5);
    kit.tube([at(0.7, 0.9), at(1, 0.25)], tailTip, 5);
  });
}

export function addQuadruped(kit: Kit, build: Build): void {
  for (const add of [addTrunk, addLegs, addHead, addTail]) add(kit, build);
}
