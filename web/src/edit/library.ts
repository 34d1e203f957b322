// The species that can be borrowed from the shipped library.
import { parse } from "yaml";
import type { Value } from "../engine/forms";
import type { Files } from "../engine/sources";
import type { Change } from "./gestures";
import { isMapping, mapping, valueAt } from "./tree";

export interface Loan {
  /** As `like` has it. */
  like: string;
  name: string;
  /** The signals that it uses, which `like` does not bring along. */
  signals: [string, Value][];
}

export function loansIn(shipped: Files): Loan[] {
  return [...shipped]
    .filter(([file]) => file.startsWith("library/"))
    .flatMap(([file, bytes]) => {
      const tree: Value = parse(new TextDecoder().decode(bytes), {
        schema: "failsafe",
        mapAsMap: true,
      });
      const [all, signals] = [valueAt(tree, ["species"]), valueAt(tree, ["signals"])];
      const stem = file.slice("library/".length);
      const names = isMapping(all) ? [...all.keys()] : [];
      const own = names.filter((name) => stem.includes(name));
      // A file that is named for one species has the others only to try it with.
      return (own.length ? own : names).map((name) => ({
        like: names.length > 1 && name !== stem ? `${file}#${name}` : file,
        name,
        signals: isMapping(signals) ? [...signals] : [],
      }));
    });
}

export function borrowing(
  { like, signals }: Loan,
  name: string,
  tree: Value | undefined,
): Change[] {
  const missing = signals.filter(([signal]) => valueAt(tree, ["signals", signal]) === undefined);
  return [
    ...missing.map(([signal, value]): Change => [["signals", signal], value]),
    [["species", name], mapping({ like })],
  ];
}
