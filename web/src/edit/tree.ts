// A scenario as a tree of texts, and changes to that.
import type { Mapping, Path, Value } from "../engine/forms";

export const isMapping = (value: Value | undefined): value is Mapping => value instanceof Map;

export const mapping = (entries: Record<string, Value>): Mapping =>
  new Map(Object.entries(entries));

export function valueAt(tree: Value | undefined, path: Path): Value | undefined {
  return path.reduce<Value | undefined>((value, step) => {
    if (typeof step === "number") return Array.isArray(value) ? value[step] : undefined;
    return isMapping(value) ? value.get(step) : undefined;
  }, tree);
}

/** A copy, with `value` put at a path; or with what is there taken out, for undefined. */
export function changed(
  tree: Value | undefined,
  [step, ...rest]: Path,
  value: Value | undefined,
): Value | undefined {
  if (step === undefined) return value;
  const inner = changed(valueAt(tree, [step]), rest, value);
  if (typeof step === "number") {
    const list = Array.isArray(tree) ? [...tree] : [];
    list.splice(step, 1, ...(inner === undefined ? [] : [inner]));
    return list;
  }
  const entries: Mapping = new Map(isMapping(tree) ? tree : []);
  if (inner === undefined) entries.delete(step);
  else entries.set(step, inner);
  return entries;
}

/** Whether `tree` has something wherever `wanted` has. */
export function covers(tree: Value | undefined, wanted: Value | undefined): boolean {
  if (wanted === undefined || wanted === null) return true;
  if (typeof wanted === "string") return tree !== undefined;
  return [...wanted.keys()].every((step) => covers(valueAt(tree, [step]), valueAt(wanted, [step])));
}
