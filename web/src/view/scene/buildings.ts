// Buildings. Each fits in the disc that is its size, has its door at the front, and goes a little underground for slopes.
import type { Kit, Paint, Triple } from "./kit";

const DARK = "#2b2620";
const THATCH = "#a98a4e";

/** A box that narrows upwards by `taper`. The first three are its half-depth, half-width and height. */
function block(
  kit: Kit,
  [depth, width, height]: Triple,
  [x, y, z]: Triple,
  paint: Paint,
  taper = 1,
): void {
  kit.tube(
    [
      [x, y, z, Math.SQRT2 * depth, Math.SQRT2 * width],
      [x, y + height, z, Math.SQRT2 * depth * taper, Math.SQRT2 * width * taper],
    ],
    paint,
    4,
  );
}

function room(kit: Kit, size: Triple, floor: number, doors: number): void {
  const [depth, width, height] = size;
  block(kit, size, [0, floor, 0], 1.1);
  block(kit, [1.1 * depth, 1.06 * width, 0.6 * height], [0, floor + height, 0], 0.8, 0.75);
  for (let i = 0; i < doors; i++)
    block(
      kit,
      [1.02 * depth, (0.45 * width) / doors, 0.75 * height],
      [0, floor, width * ((2 * i + 1) / doors - 1)],
      DARK,
    );
}

/** Gives the height of the top. */
function terraces(kit: Kit, count: number, top: number, rise: number): number {
  const height = count * rise;
  block(kit, [0.35, 0.35, 0.15], [0, -0.15, 0], 0.8);
  for (let i = 0; i < count; i++) {
    const half = 0.35 + ((top - 0.35) * i) / Math.max(1, count - 1);
    block(kit, [half, half, rise], [0, i * rise, 0], i % 2 ? 0.85 : 0.95, 0.96);
  }
  for (let i = 0, steps = 16; i < steps; i++)
    block(
      kit,
      [(0.47 - ((0.47 - top) * i) / steps) / 2, 0.06, height / steps],
      [(0.47 - ((0.47 - top) * i) / steps) / 2, (height * i) / steps - 1e-3, 0],
      i % 2 ? 1.15 : 1.25,
    );
  return height;
}

export const BUILDINGS: Record<string, (kit: Kit) => void> = {
  pyramid: (kit) => room(kit, [0.08, 0.13, 0.07], terraces(kit, 9, 0.15, 0.036), 5),
  temple: (kit) => {
    const floor = terraces(kit, 3, 0.26, 0.07);
    room(kit, [0.15, 0.21, 0.15], floor, 3);
    block(kit, [0.02, 0.14, 0.14], [0, floor + 0.24, 0], 0.95, 0.85);
  },
  hall: (kit) => room(kit, [0.2, 0.33, 0.15], terraces(kit, 1, 0.35, 0.06), 5),
  tower: (kit) => {
    block(kit, [0.34, 0.34, 0.5], [0, -0.3, 0], 0.85);
    for (let i = 0; i < 4; i++)
      room(kit, [0.31 - 0.02 * i, 0.31 - 0.02 * i, 0.3], 0.2 + 0.42 * i, 1);
  },
  hut: (kit) => {
    block(kit, [0.26, 0.33, 0.5], [0, -0.2, 0], 1);
    block(kit, [0.02, 0.06, 0.44], [0.25, -0.2, 0], DARK);
    block(kit, [0.34, 0.42, 0.36], [0, 0.28, 0], THATCH, 0.12);
  },
  stela: (kit) => block(kit, [0.2, 0.45, 2.1], [0, -0.3, 0], 1, 0.85),
};
