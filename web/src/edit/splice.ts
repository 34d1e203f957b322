// Small changes to a scenario's text, which leave its other lines, comments and order as they are.
// These know only the one file. gestures.ts allows for what it borrows.
import {
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  type Node,
  type Pair,
  parseDocument,
  type YAMLMap,
  type YAMLSeq,
} from "yaml";
import type { Path, Value } from "../engine/forms";
import { changed, valueAt } from "./tree";
import { afterKey, MOST_COLUMNS, oneLine, scalar, wantsLines } from "./writing";

/** One entry of a mapping, or item of a list, in the text. */
interface Slot {
  parent: YAMLMap | YAMLSeq;
  index: number;
  /** Null in a list. */
  key: Node | null;
  node: Node | null;
}

const rangeOf = (node: Node): [number, number] => [node.range?.[0] ?? 0, node.range?.[1] ?? 0];
const lineStart = (text: string, at: number): number =>
  at ? text.lastIndexOf("\n", at - 1) + 1 : 0;
const splice = (text: string, from: number, to: number, insert: string): string =>
  text.slice(0, from) + insert + text.slice(to);

function lineEnd(text: string, at: number): number {
  const end = text.indexOf("\n", at);
  return end < 0 ? text.length : end;
}

function slotOf(parent: YAMLMap | YAMLSeq, index: number): Slot {
  const item = parent.items[index];
  const { key, value } = isMap(parent) ? (item as Pair) : { key: null, value: item };
  return { parent, index, key: key as Node | null, node: isNode(value) ? value : null };
}

/** Where its last value ends, before any comment or line break. */
function endOf(text: string, { key, node }: Slot): number {
  if ((isMap(node) || isSeq(node)) && !node.flow)
    return endOf(text, slotOf(node, node.items.length - 1));
  const [start, end] = rangeOf(node ?? (key as Node));
  return start + text.slice(start, end).trimEnd().length;
}

/** The slots along as much of the path as the file itself has. */
function slotsAlong(root: Node | null, path: Path): Slot[] {
  const slots: Slot[] = [];
  for (const step of path) {
    const parent = slots.length ? slots[slots.length - 1].node : root;
    const index = isMap(parent)
      ? parent.items.findIndex(({ key }) => isScalar(key) && key.source === step)
      : isSeq(parent) && typeof step === "number" && step < parent.items.length
        ? step
        : -1;
    if (index < 0) break;
    slots.push(slotOf(parent as YAMLMap | YAMLSeq, index));
  }
  return slots;
}

/** Undefined if it has anything that writing it out again would lose. */
function plainValue(node: Node | null): Value | undefined {
  if (!node || isAlias(node) || node.anchor) return node ? undefined : null;
  if (isScalar(node)) return node.value === null ? null : (node.source ?? "");
  const slots = node.items.map((_, index) => slotOf(node, index));
  const values = slots.map((slot) => plainValue(slot.node));
  if (values.includes(undefined)) return undefined;
  if (isSeq(node)) return values as Value[];
  return new Map(slots.map(({ key }, i) => [String(plainValue(key)), values[i] as Value]));
}

/** The top level's sections, and each species, have a line for each entry, however short. */
const levelsOfLines = ({ 0: section, length }: Path): number =>
  (section === "species" ? 3 : section === "world" ? 0 : 2) - length;

function after(text: string, key: Node, path: Path, value: Value): string {
  return afterKey(value, rangeOf(key)[0] - lineStart(text, rangeOf(key)[0]), levelsOfLines(path));
}

function replaced(text: string, slot: Slot, path: Path, value: Value): string {
  const { parent, key, node } = slot;
  const end = endOf(text, slot);
  if (!key) return splice(text, rangeOf(node as Node)[0], end, oneLine(value, parent.flow));
  const colon = text.indexOf(":", rangeOf(key)[1]) + 1;
  const anchor = node?.anchor ? ` &${node.anchor}` : "";
  const written = parent.flow ? ` ${oneLine(value, true)}` : after(text, key, path, value);
  // A comment on the key's line stays there.
  const keyLineEnd = lineEnd(text, colon);
  const valueEnd = Math.max(end, colon);
  if (parent.flow || (valueEnd <= keyLineEnd && !written.startsWith("\n")))
    return splice(text, colon, valueEnd, anchor + written);
  const [comment = ""] =
    text
      .slice(valueEnd <= keyLineEnd ? valueEnd : colon, keyLineEnd)
      .match(/^[^"']*?\s#.*/)?.[0]
      .match(/\s+#.*/) ?? [];
  const rewritten = written.startsWith("\n") ? comment + written : written + comment;
  return splice(text, colon, Math.max(valueEnd, keyLineEnd), anchor + rewritten);
}

/** `path` is that of the new entry or item. */
function added(text: string, parent: YAMLMap | YAMLSeq, path: Path, value: Value): string {
  const name = isMap(parent) ? `${scalar(String(path.at(-1)), !!parent.flow)}:` : "";
  const last = parent.items.length ? slotOf(parent, parent.items.length - 1) : null;
  if (parent.flow || !last) {
    const at = last ? endOf(text, last) : rangeOf(parent)[0] + 1;
    return splice(text, at, at, `${last ? ", " : ""}${name && `${name} `}${oneLine(value, true)}`);
  }
  const first = slotOf(parent, 0).key;
  const [start] = rangeOf(first ?? parent);
  const indent = " ".repeat(start - lineStart(text, start));
  const entry = first ? name + after(text, first, path, value) : `- ${oneLine(value)}`;
  const apart =
    path.length === 1 ? entry.includes("\n") : path.length === 2 && path[0] === "species";
  const at = lineEnd(text, endOf(text, last));
  return splice(text, at, at, `\n${apart ? "\n" : ""}${indent}${entry}`);
}

function parsed(text: string): Node | null {
  const { errors, contents } = parseDocument(text);
  return errors.length ? null : contents;
}

/** A form asks about one text many times over. */
let latest: { text: string; root: Node | null } | undefined;

/** How many steps of a path the file itself has, and not by an alias. */
export function ownDepthIn(text: string): (path: Path) => number {
  if (latest?.text !== text) latest = { text, root: parsed(text) };
  const { root } = latest;
  return (path) => slotsAlong(root, path).length;
}

/**
 * Puts a value at a path. Mappings that are missing on the way are added. Null if something else is
 * in the way, such as an alias.
 */
export function withValue(text: string, path: Path, value: Value): string | null {
  const root = parsed(text);
  const slots = slotsAlong(root, path);
  const depth = slots.length;
  const slot = slots.at(-1);
  const node = slot ? slot.node : root;
  if (slot && depth === path.length) return replaced(text, slot, path, value);
  const rest = path.slice(depth);
  if (
    rest.some(
      (step, i) => typeof step === "number" && step !== (i || !isSeq(node) ? 0 : node.items.length),
    )
  )
    return null;
  const own = plainValue(node);
  const grown = own === undefined ? undefined : changed(own, rest, value);
  const collection = typeof rest[0] === "number" ? isSeq(node) && node : isMap(node) && node;
  if (!collection)
    return slot && own === null ? replaced(text, slot, path.slice(0, depth), grown ?? null) : null;

  const longer = added(
    text,
    collection,
    path.slice(0, depth + 1),
    valueAt(changed(undefined, ["", ...rest.slice(1)], value), [""]) ?? null,
  );
  const [start, end] = rangeOf(collection);
  const canSpread =
    slot?.key && !slot.parent.flow && collection.flow && !text.slice(start, end).includes("\n");
  if (!canSpread || grown === undefined) return longer;
  const overflows = lineEnd(longer, start) - lineStart(longer, start) > MOST_COLUMNS;
  const begun = !collection.items.length && levelsOfLines(path.slice(0, depth)) > 0;
  return overflows || begun || (wantsLines(grown) && !wantsLines(own ?? null))
    ? replaced(text, slot, path.slice(0, depth), grown)
    : longer;
}

/** Takes out an entry or an item. Null if the file itself does not have it. */
export function without(text: string, path: Path): string | null {
  const slots = slotsAlong(parsed(text), path);
  const slot = slots[path.length - 1];
  if (!slot) return null;
  const { parent, index, key, node } = slot;
  const [start, end] = [rangeOf(key ?? (node as Node))[0], endOf(text, slot)];
  if (parent.items.length === 1)
    return path.length > 1
      ? replaced(text, slots[path.length - 2], path.slice(0, -1), isMap(parent) ? new Map() : [])
      : null;
  const next = index + 1 < parent.items.length ? slotOf(parent, index + 1) : null;
  const startsLine = key ? !text.slice(lineStart(text, start), start).trim() : !parent.flow;
  if (!parent.flow && startsLine) {
    const from = lineStart(text, key ? start : text.lastIndexOf("-", start - 1));
    const to = lineEnd(text, end) + 1;
    const doubled = text.slice(from - 2, from) === "\n\n" && (text[to] ?? "\n") === "\n";
    return splice(text, doubled ? from - 1 : from, to, "");
  }
  if (index) return splice(text, endOf(text, slotOf(parent, index - 1)), end, "");
  return splice(text, start, rangeOf((next?.key ?? next?.node) as Node)[0], "");
}

/** A parameter is a bare value, a mapping with a `value`, or left to the scenario that this one is like. */
export function withParameter(text: string, name: string, value: string): string {
  const spelledOut = isMap(slotsAlong(parsed(text), ["params", name])[1]?.node);
  return withValue(text, ["params", name, ...(spelledOut ? ["value"] : [])], value) ?? text;
}
