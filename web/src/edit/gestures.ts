// A change to a scenario, as the smallest edit to its text that brings that about. What is borrowed
// with `like` gets an override. Only what cannot be overridden in part, such as a list, is copied.
import type { Path, Value } from "../engine/forms";
import { Problem } from "../engine/problem";
import { without, withValue } from "./splice";
import { changed, covers, valueAt } from "./tree";
import { oneLine } from "./writing";

/** With no value, what is at the path is taken out. */
export type Change = [path: Path, value?: Value];

/** Gives a text's scenario with all that it borrows. The engine alone knows the rules of that. */
export type Gather = (text: string) => Promise<Value>;

/** Edits at ever higher levels, each of which writes out more. */
function* candidates(
  text: string,
  tree: Value | undefined,
  [path, value]: Change,
): Generator<string | null> {
  if (value === undefined) {
    yield without(text, path);
    if (typeof path.at(-1) === "string") yield withValue(text, path, null);
  }
  for (let depth = path.length - (value === undefined ? 1 : 0); depth > 0; depth--)
    yield withValue(text, path.slice(0, depth), valueAt(tree, path.slice(0, depth)) ?? null);
}

function isMade(after: Value, wanted: Value | undefined, [path, value]: Change): boolean {
  const found = valueAt(after, path);
  // A bare value for a borrowed parameter or trait keeps its range and its doc.
  if (typeof value === "string") return found === value || valueAt(found, ["value"]) === value;
  if (value !== undefined) return covers(found, value);
  if (typeof path.at(-1) === "string") return found === undefined || found === null;
  const [got, expected] = [after, wanted].map((tree) =>
    oneLine(valueAt(tree, path.slice(0, -1)) ?? null),
  );
  return got === expected;
}

export async function edited(text: string, change: Change, gather: Gather): Promise<string> {
  const [path, value] = change;
  const before = await gather(text);
  const wanted = changed(before, path, value);
  const borrows = path.at(-1) === "like" || valueAt(value, ["like"]) !== undefined;
  let failure: unknown = new Problem("this cannot be changed from here; use the Editor");
  for (const candidate of candidates(text, wanted, change)) {
    if (candidate === null) continue;
    try {
      const after = await gather(candidate);
      if (borrows || (isMade(after, wanted, change) && covers(after, wanted))) return candidate;
    } catch (thrown) {
      failure = thrown;
    }
  }
  throw failure;
}
