// The chosen animal's senses and pulls, each with a name and a colour of its own. The Why panel and
// the picture both show these.
import type { Explanation, Point } from "../engine/types";
import { spaced } from "../text/words";
import { paletteColour } from "./palette";

export interface Reasons {
  senses: (Explanation["percepts"][number] & { colour: string })[];
  /** Only those that pull now. `share` is of the strongest. */
  pulls: (Point & { name: string; colour: string; share: number })[];
}

export function reasonsOf({ percepts, pulls: all }: Explanation): Reasons {
  const pulls = all.filter(({ x, y }) => Math.hypot(x, y) > 0);
  const strongest = Math.max(...pulls.map(({ x, y }) => Math.hypot(x, y)));
  return {
    senses: percepts.map((percept, i) => ({
      ...percept,
      name: spaced(percept.name),
      colour: paletteColour(i),
    })),
    pulls: pulls.map(({ rule, x, y }, i) => {
      const before = pulls.slice(0, i).filter((other) => other.rule === rule).length;
      const name = spaced(rule) + (before ? ` (${before + 1})` : "");
      return {
        name,
        x,
        y,
        colour: paletteColour(percepts.length + i),
        share: Math.hypot(x, y) / strongest,
      };
    }),
  };
}
