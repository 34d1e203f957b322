// The scenario's lines and polygons, as chains of points to draw.
import type { Model } from "./model";
import type { Point } from "./types";

export interface Outline {
  name: string;
  colour: string;
  /** The edge of a zone, or else a line. */
  zone: boolean;
  chains: Point[][];
}

/** The engine's overlay of these is coarser, and is not shown. */
export const OUTLINES = "lines and zones";

const ZONE_COLOUR = "#7a4f9e";
const MOST_SEGMENTS = 30_000;
const GRAINS_ALONG = 1500;

/** Joins segments that meet, each four numbers. It keeps a chain's ends, and points `grain` apart. */
export function chainsOf(segments: Float64Array, grain: number): Point[][] {
  const chains: Point[][] = [];
  const joins = (at: number) =>
    segments[at] === segments[at - 2] && segments[at + 1] === segments[at - 1];
  for (let at = 0; at < segments.length; at += 4) {
    if (!at || !joins(at)) chains.push([{ x: segments[at], y: segments[at + 1] }]);
    const chain = chains[chains.length - 1];
    const last = chain[chain.length - 1];
    const [x, y] = [segments[at + 2], segments[at + 3]];
    if (!joins(at + 4) || Math.hypot(x - last.x, y - last.y) >= grain) chain.push({ x, y });
  }
  return chains;
}

/** They are exact, unless they have too many points to draw at each frame. */
export function outlinesOf({ core, address }: Model, span: number): Outline[] {
  core.c.lab_describe_outlines(address);
  const all = core.json<{ name: string; colour: string; address: number; count: number }[]>();
  const total = all.reduce((sum, { count }) => sum + count, 0);
  const grain = total > MOST_SEGMENTS ? span / GRAINS_ALONG : 0;
  return all.map(({ name, colour, address, count }) => ({
    name,
    colour: colour || ZONE_COLOUR,
    zone: !colour,
    chains: chainsOf(new Float64Array(core.buffer, address, 4 * count), grain),
  }));
}
