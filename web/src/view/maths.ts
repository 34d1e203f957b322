// Small sums that the views share.

export const clamp = (value: number, least: number, most: number): number =>
  Math.min(Math.max(value, least), most);
export const mix = (a: number, b: number, share: number): number => a + (b - a) * share;

/** 0 at `from`, 1 at `to`, and an S between. */
export function ramp(value: number, from: number, to: number): number {
  const share = clamp((value - from) / (to - from), 0, 1);
  return share * share * (3 - 2 * share);
}

/** The shorter way round from one angle to another. */
export const turn = (from: number, to: number): number =>
  to - from - 2 * Math.PI * Math.round((to - from) / (2 * Math.PI));

/** A fixed number from 0 to 1 for a pair of whole numbers. */
export function scatter(a: number, b = 0): number {
  let bits = Math.imul(a, 0x9e3779b1) ^ Math.imul(b + 1, 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  return ((bits ^ (bits >>> 13)) >>> 0) / 2 ** 32;
}

/** Smooth patches about one unit across, from 0 to 1. */
export function patches(x: number, y: number): number {
  const column = Math.floor(x);
  const row = Math.floor(y);
  const east = ramp(x - column, 0, 1);
  const below = mix(scatter(column, row), scatter(column + 1, row), east);
  const above = mix(scatter(column, row + 1), scatter(column + 1, row + 1), east);
  return mix(below, above, ramp(y - row, 0, 1));
}

/** Red, green and blue, from 0 to 255. */
export type Colour = [number, number, number];

export const colourOf = (hex: string): Colour =>
  [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16)) as Colour;
export const blend = (a: Colour, b: Colour, share: number): Colour => [
  mix(a[0], b[0], share),
  mix(a[1], b[1], share),
  mix(a[2], b[2], share),
];
