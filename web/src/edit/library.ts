// The species that can be borrowed from the shipped library, with all else that they need.
import { parse } from "yaml";
import type { Value } from "../engine/forms";
import type { Files } from "../engine/sources";
import type { Change, Gather } from "./gestures";
import { pairOf } from "./shapes";
import { isMapping, mapping, valueAt } from "./tree";

export interface Loan {
  file: string;
  /** As `like` has it. */
  like: string;
  name: string;
}

/** The least that an animal that lives indoors needs, for the user to draw the rest round. */
const FIRST_ROOM = mapping({
  shapes: Object.entries({ gap: [0, 1, 0.2, 1.2], shelter: [1, 1, 2, 2], food: [3, 1, 4, 2] }).map(
    ([kind, [x, y, toX, toY]]) =>
      mapping({ [kind]: [pairOf({ x, y }), pairOf({ x: toX, y: toY })] }),
  ),
});

const entriesOf = (value: Value | undefined): [string, Value][] =>
  isMapping(value) ? [...value] : [];

export function loansIn(shipped: Files): Loan[] {
  return [...shipped]
    .filter(([file]) => file.startsWith("library/"))
    .flatMap(([file, bytes]) => {
      const names = Object.keys(parse(new TextDecoder().decode(bytes)).species ?? {});
      const stem = file.slice("library/".length);
      const own = names.filter((name) => stem.includes(name));
      // A file that is named for one species has the others only to try it with.
      return (own.length ? own : names).map((name) => ({
        file,
        like: own.length ? file : `${file}#${name}`,
        name,
      }));
    });
}

/** Every name that it has, but for those in its docs. */
function wordsIn(value: Value | undefined): string[] {
  if (typeof value === "string") return value.match(/[a-z_]\w*/gi) ?? [];
  if (Array.isArray(value)) return value.flatMap(wordsIn);
  return entriesOf(value).flatMap(([key, inner]) =>
    key === "doc" ? [] : [key, ...wordsIn(inner)],
  );
}

/** `like` brings a species' parameters. These are the other parts of its file that it names. */
function surroundings(lender: Value, words: string[]): Required<Change>[] {
  const named = (section: string, names: string[]) =>
    entriesOf(valueAt(lender, [section]))
      .filter(([name]) => names.includes(name))
      .map(([name, value]): Required<Change> => [[section, name], value]);
  const grows = words.includes("plant");
  const wanted = [...words, ...(grows ? ["soil", "weather", "competition"] : [])];
  const parts = [...named("signals", wanted), ...named("fields", wanted)];
  const all = [...wanted, ...parts.flatMap(([, value]) => wordsIn(value))];
  const whole = ["weather", "competition"].flatMap((section): Required<Change>[] => {
    const value = valueAt(lender, [section]);
    return value && all.includes(section) ? [[[section], value]] : [];
  });
  return [
    ...named(
      "params",
      [...parts, ...whole].flatMap(([, value]) => wordsIn(value)),
    ),
    ...parts,
    ...whole,
    ...(words.includes("indoors") ? [[["building"], FIRST_ROOM] as Required<Change>] : []),
  ];
}

/** The edits that add it to `tree`, and then any species of the library that it names and `tree` lacks. */
export async function borrowing(
  loan: Loan,
  name: string,
  loans: Loan[],
  tree: Value | undefined,
  gather: Gather,
): Promise<Change[]> {
  const changes = new Map<string, Change>();
  const waiting = new Map([[name, loan]]);
  for (const [own, { file, like, name: theirs }] of waiting) {
    const lender = await gather(`like: ${file}`);
    const words = wordsIn(valueAt(lender, ["species", theirs]));
    for (const change of [
      ...surroundings(lender, words),
      [["species", own], mapping({ like })] as Change,
    ])
      if (valueAt(tree, change[0]) === undefined) changes.set(String(change[0]), change);
    for (const other of loans)
      if (
        other.name !== theirs &&
        words.includes(other.name) &&
        valueAt(lender, ["species", other.name]) &&
        !valueAt(tree, ["species", other.name]) &&
        !waiting.has(other.name)
      )
        waiting.set(other.name, other);
  }
  return [...changes.values()];
}
