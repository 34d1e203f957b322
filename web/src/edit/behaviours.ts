// Ready-made behaviours, each of which is a sense, a steering rule or an act to begin from.
import type { Value } from "../engine/forms";
import { figure, spaced } from "../text/words";
import type { Change } from "./gestures";
import type { Spot } from "./spots";
import { mapping } from "./tree";

/** `span` is the world's longer side, which their lengths are shares of. */
export function behavioursFor(species: Spot, span: number): Map<string, Change[]> {
  const share = (part: number, unit: string) => `${figure(span * part, 1)} ${unit}`;
  const add = (key: string, ...items: Record<string, Value>[]): Change[] => {
    const list = species.along([key]);
    const next = (i: number) => list.members.length + i;
    const [first, ...rest] = items.map(mapping);
    return [
      list.member(next(0)).setTo(first),
      ...rest.map((item, i): Change => [[...list.path, next(i + 1)], item]),
    ];
  };
  const sense = (name: string, see: string): Change[] =>
    species.along(["senses", name]).given
      ? []
      : [[[...species.path, "senses", name], mapping({ see, range: share(0.2, "m") })]];
  const moving = (pace: number): Change[] =>
    species.along(["motion"]).given
      ? []
      : [[[...species.path, "motion"], mapping({ max_speed: share(pace, "m/s") })]];
  const others = (species.parent?.members ?? [])
    .map(({ step }) => String(step))
    .filter((name) => name !== species.step);
  return new Map([
    [
      "wanders about",
      [
        ...moving(0.02),
        ...add(
          "steer",
          { wander: "10 s" },
          { keep_inside: "world", margin: share(0.1, "m"), weight: "3" },
        ),
      ],
    ],
    [
      "keeps together",
      [
        ...moving(0.02),
        ...sense("group", "kin"),
        ...add(
          "steer",
          { cohere: "group", weight: "0.1" },
          { align: "group" },
          { separate: "group", within: share(0.03, "m"), weight: "2" },
        ),
      ],
    ],
    ...others.flatMap((other): [string, Change[]][] => {
      const seen = `${other}_in_sight`;
      return [
        [
          `chases ${spaced(other)}`,
          [...moving(0.03), ...sense(seen, other), ...add("steer", { pursue: seen, weight: "2" })],
        ],
        [
          `runs from ${spaced(other)}`,
          [...moving(0.02), ...sense(seen, other), ...add("steer", { evade: seen, weight: "2" })],
        ],
        [`kills ${spaced(other)}`, add("acts", { kill: other, within: share(0.01, "m") })],
      ];
    }),
  ]);
}
