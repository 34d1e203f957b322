// The arrows of a behaviour graph, and the edits that add and remove them.
import type { Change } from "./gestures";
import type { Spot } from "./spots";
import { mapping } from "./tree";

export interface Arrow {
  from: Spot;
  to: string;
  /** It is taken when a condition holds, and not when the state is complete. */
  sudden: boolean;
  removal: Change;
}

const fieldOf = (spot: Spot, name: string): Spot => spot.along([name]);
const followOns = (state: Spot): string[] =>
  [fieldOf(state, "then").value ?? []].flat() as string[];

export function arrowsFrom(from: Spot): Arrow[] {
  const [then, names] = [fieldOf(from, "then"), followOns(from)];
  const exits = fieldOf(from, "next").members.flatMap(({ members }) => members);
  return [
    ...names.map((to) => ({
      from,
      to,
      sudden: false,
      removal:
        names.length > 1 ? then.setTo(names.filter((other) => other !== to)) : then.removal(),
    })),
    ...exits.map((exit) => ({
      from,
      to: String(exit.step),
      sudden: true,
      removal: exit.removal(),
    })),
  ];
}

/** A new arrow has a condition or a time to begin with, which its state's form then shows. */
export function joining(from: Spot, to: string, sudden: boolean): Change[] {
  const next = fieldOf(from, "next");
  if (sudden)
    return [next.member(next.members.length).setTo(mapping({ [to]: "state_time > 10 s" }))];
  const names = [...new Set([...followOns(from), to])];
  const ends = ["timeout", "until", "patience"].some((name) => fieldOf(from, name).given);
  const timeout: Change = [[...from.path, "timeout"], "10 s"];
  return [...(ends ? [] : [timeout]), [[...from.path, "then"], names.length > 1 ? names : to]];
}
