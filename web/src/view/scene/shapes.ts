// Every body that a scenario can name, in full and in a simpler form for crowds.
import type { BufferGeometry } from "three";
import { BUILDINGS } from "./buildings";
import { FULL_HERBS, SIMPLE_HERBS } from "./herbs";
import { Kit, MOTION } from "./kit";
import { addQuadruped, BUILDS, pollOf } from "./quadrupeds";

const SKIN = "#c99468";
const BARK = "#6d5138";

function arrow(kit: Kit): void {
  kit.tube(
    [
      [-0.5, 0.15, 0, 0.18, 0.42],
      [0.5, 0.15, 0, 0.01],
    ],
    1,
    4,
  );
}

function bird(kit: Kit): void {
  kit.tube(
    [
      [-0.3, 0.15, 0, 0.03, 0.05],
      [0, 0.14, 0, 0.11],
      [0.22, 0.17, 0, 0.07],
      [0.32, 0.2, 0, 0.075],
      [0.4, 0.19, 0, 0.03],
    ],
    1,
    5,
    1.8,
  );
  kit.tube(
    [
      [0.39, 0.19, 0, 0.03],
      [0.52, 0.17, 0, 0.003],
    ],
    "#e8b23a",
    4,
  );
  kit.sheet(
    [
      [-0.2, 0.16, 0],
      [-0.55, 0.17, 0.16],
      [-0.47, 0.17, 0],
      [-0.55, 0.17, -0.16],
    ],
    0.6,
  );
  wings(kit);
}

function wings(kit: Kit): void {
  kit.jointed([MOTION.wing, 0, 0.18, 0], () =>
    kit.paired((side) => {
      kit.sheet(
        [
          [0.16, 0.18, 0],
          [0.22, 0.18, 0.35 * side],
          [-0.1, 0.18, 0.38 * side],
          [-0.14, 0.18, 0],
        ],
        1,
      );
      kit.sheet(
        [
          [0.22, 0.18, 0.35 * side],
          [-0.12, 0.18, 0.85 * side],
          [-0.1, 0.18, 0.38 * side],
        ],
        0.55,
      );
    }),
  );
}

function fish(kit: Kit): void {
  kit.jointed([MOTION.tail, 0.1, 0.15, 0], () => {
    kit.tube(
      [
        [-0.33, 0.15, 0, 0.03, 0.015],
        [-0.05, 0.15, 0, 0.14, 0.07],
        [0.25, 0.15, 0, 0.13, 0.07],
        [0.5, 0.14, 0, 0.02],
      ],
      1,
      6,
      "#e9f0f0",
    );
    kit.sheet(
      [
        [-0.3, 0.15, 0],
        [-0.52, 0.32, 0],
        [-0.44, 0.15, 0],
        [-0.52, -0.02, 0],
      ],
      0.6,
    );
    kit.sheet(
      [
        [0.15, 0.26, 0],
        [-0.1, 0.39, 0],
        [-0.14, 0.24, 0],
      ],
      0.6,
    );
  });
}

function person(kit: Kit): void {
  kit.tube(
    [
      [0, 1.35, 0, 0.2, 0.3],
      [0, 1.8, 0, 0.19, 0.27],
      [0, 2.3, 0, 0.21, 0.37],
      [0, 2.42, 0, 0.1, 0.14],
    ],
    1,
    6,
  );
  kit.jointed([MOTION.neck, 0, 2.4, 0.6], () => {
    kit.lump([0.02, 2.63, 0], [0.21, 0.24, 0.19], SKIN, 0, 1);
    kit.tube(
      [
        [0, 2.74, 0, 0.38],
        [0, 2.79, 0, 0.21],
        [0, 2.95, 0, 0.16],
      ],
      "#d9c48f",
      8,
    );
  });
  kit.paired((side) => {
    const [z, swing] = [0.15 * side, side > 0 ? 0 : Math.PI];
    kit.jointed([MOTION.limb, 0, 1.4, swing], () => {
      kit.tube(
        [
          [0, 1.45, z, 0.16, 0.14],
          [0.03, 0.75, z, 0.115],
          [0, 0.1, z, 0.085],
        ],
        "#414a5a",
        5,
      );
      kit.tube(
        [
          [-0.1, 0.06, z, 0.08],
          [0.27, 0.05, z, 0.05, 0.08],
        ],
        "#2a2420",
        4,
      );
    });
    kit.jointed([MOTION.arm, 0, 2.25, Math.PI - swing], () => {
      kit.tube(
        [
          [0, 2.32, 0.38 * side, 0.1],
          [-0.03, 1.8, 0.45 * side, 0.085],
        ],
        0.85,
        5,
      );
      kit.tube(
        [
          [-0.03, 1.8, 0.45 * side, 0.07],
          [0.1, 1.3, 0.44 * side, 0.06],
        ],
        SKIN,
        5,
      );
    });
  });
}

/** Its size is the width of its trunk. */
function tree(kit: Kit): void {
  kit.tube(
    [
      [0, -0.6, 0, 0.75],
      [0, 0.8, 0, 0.5],
      [0.2, 4, 0, 0.38],
      [0, 7.5, 0.2, 0.2],
    ],
    BARK,
    6,
  );
  kit.tube(
    [
      [0.2, 3.6, 0, 0.28],
      [1.9, 6, 0.6, 0.15],
    ],
    BARK,
    4,
  );
  kit.tube(
    [
      [0.1, 3.2, 0, 0.26],
      [-1.6, 5.6, -0.9, 0.15],
    ],
    BARK,
    4,
  );
  kit.lump([0, 8.4, 0], [3.1, 2.6, 3.1], 1.25, 0.12, 1);
  kit.lump([2.2, 6.5, 0.8], [2.3, 1.8, 2.3], 1, 0.15);
  kit.lump([-1.9, 6.2, -1.1], [2.4, 1.8, 2.3], 0.85, 0.15);
  kit.lump([-0.5, 6.6, 2], [1.9, 1.5, 1.9], 1.1, 0.15);
}

function bush(kit: Kit): void {
  kit.lump([0, 0.38, 0], [0.42, 0.45, 0.42], 1.15, 0.15, 1);
  kit.lump([0.28, 0.2, 0.14], [0.3, 0.28, 0.3], 0.9, 0.15);
  kit.lump([-0.25, 0.2, -0.16], [0.3, 0.3, 0.3], 1, 0.15);
}

function rock(kit: Kit): void {
  kit.lump([0, 0.16, 0], [0.52, 0.44, 0.48], 1, 0.14, 1);
  kit.lump([0.36, 0.04, 0.26], [0.22, 0.2, 0.2], 0.85, 0.2);
}

const FULL: Record<string, (kit: Kit) => void> = {
  arrow,
  bird,
  fish,
  person,
  tree,
  bush,
  rock,
  ...FULL_HERBS,
  ...BUILDINGS,
};

const SIMPLE: Record<string, (kit: Kit) => void> = {
  arrow,
  ...SIMPLE_HERBS,
  ...BUILDINGS,
  fish: arrow,
  bird: (kit) =>
    kit.jointed([MOTION.wing, 0, 0.18, 0], () =>
      kit.sheet(
        [
          [0.5, 0.18, 0],
          [-0.2, 0.18, 0.75],
          [-0.3, 0.18, 0],
          [-0.2, 0.18, -0.75],
        ],
        1,
      ),
    ),
  person: (kit) =>
    kit.tube(
      [
        [0, 0, 0, 0.25],
        [0, 2.2, 0, 0.42],
        [0, 2.9, 0, 0.12],
      ],
      1,
      4,
    ),
  tree: (kit) => {
    kit.tube(
      [
        [0, -0.6, 0, 0.6],
        [0, 6, 0, 0.35],
      ],
      BARK,
      3,
    );
    kit.lump([0, 7.6, 0], [3.9, 3.4, 3.9], 1.1);
  },
  bush: (kit) => kit.lump([0, 0.35, 0], [0.55, 0.45, 0.55], 1),
  rock: (kit) => kit.lump([0, 0.16, 0], [0.55, 0.45, 0.5], 1),
};

export interface Shape {
  full: BufferGeometry;
  simple: BufferGeometry;
  /** How far it sinks when it lies down, and half its width. */
  belly: number;
  flank: number;
  /** Where its head joins its neck. */
  poll?: [number, number];
}

export function shapeOf(name: string): Shape {
  const [full, simple] = [new Kit(), new Kit()];
  const build = BUILDS[name];
  if (build) {
    const { belly, depth, width, neck, head } = build;
    const y = belly + depth;
    addQuadruped(full, build);
    simple.tube(
      [
        [-0.4, y, 0, 1.2 * depth, 1.4 * width],
        [0.22, y, 0, 1.4 * depth, 1.5 * width],
        [0.22 + neck[0] + head[0], y + neck[1], 0, head[1]],
      ],
      1,
      4,
    );
    for (const x of [-0.28, 0.18])
      simple.sheet(
        [
          [x - 0.07, y, 0],
          [x + 0.07, y, 0],
          [x, 0, 0],
        ],
        0.6,
      );
  } else {
    FULL[name](full);
    SIMPLE[name](simple);
  }
  return {
    full: full.geometry(),
    simple: simple.geometry(),
    belly: build?.belly ?? (name === "person" ? 1.1 : 0),
    flank: build?.width ?? 0.2,
    poll: build && pollOf(build),
  };
}
