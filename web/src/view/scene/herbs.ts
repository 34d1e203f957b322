// The bodies of small plants. Each is about 1 wide.
import type { Kit, Paint, Triple } from "./kit";

const LEAF = "#4c8340";
const GOLDEN_ANGLE = 2.4;

const around = (turn: number, out: number, up: number): Triple => [
  out * Math.cos(GOLDEN_ANGLE * turn),
  up,
  out * Math.sin(GOLDEN_ANGLE * turn),
];

function blades(kit: Kit, count: number, height: number, width: number, paint?: Paint): void {
  for (let i = 0; i < count; i++)
    kit.sheet(
      [
        around(i - width, 0.25, 0),
        around(i + width, 0.25, 0),
        around(i, 0.65, height * (1 - 0.12 * (i % 4))),
      ],
      paint ?? 1 + 0.15 * (i % 3),
    );
}

/** A spindle on the tip of each stalk: an ear, or a bell that hangs. */
function heads(kit: Kit, height: number, length: number, girth: number, stalk: Paint): void {
  for (let i = 0; i < 3; i++) {
    const top = height * (1 - 0.1 * i);
    kit.sheet([around(i - 0.15, 0.1, 0), around(i + 0.15, 0.1, 0), around(i, 0.35, top)], stalk);
    kit.tube(
      [
        [...around(i, 0.35, top - 0.2), 0.03],
        [...around(i, 0.45, top - 0.2 + length), girth],
      ],
      1.2,
      4,
    );
  }
}

export const FULL_HERBS: Record<string, (kit: Kit) => void> = {
  grass: (kit) => blades(kit, 9, 2.8, 0.1),
  cereal: (kit) => {
    blades(kit, 4, 2.5, 0.1, 0.8);
    heads(kit, 5.2, 0.9, 0.08, 1);
  },
  bellflower: (kit) => {
    blades(kit, 4, 1.2, 0.15, LEAF);
    heads(kit, 5, -0.4, 0.2, LEAF);
  },
};

export const SIMPLE_HERBS: Record<string, (kit: Kit) => void> = {
  grass: (kit) => blades(kit, 2, 2.8, 0.5),
  cereal: (kit) => blades(kit, 2, 5.5, 0.35),
  bellflower: (kit) => blades(kit, 2, 4, 0.3),
};
