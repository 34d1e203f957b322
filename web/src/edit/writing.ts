// Values as YAML, laid out as a person would write them.
import type { Value } from "../engine/forms";
import { isMapping } from "./tree";

export const MOST_COLUMNS = 100;
const USUAL_KEY = 12;

/** It is quoted only where YAML would read it as something else. */
export function scalar(text: string, inFlow: boolean): string {
  const risky =
    /^$|^(null|~)$|^[\s?:,[\]{}#&*!|>'"%@`]|^-(\s|$)|:(\s|$)|\s#|\s$|[\p{Cc}\u2028\u2029]/iu;
  return risky.test(text) || (inFlow && /[,[\]{}]/.test(text)) ? JSON.stringify(text) : text;
}

export function oneLine(value: Value, inFlow = false): string {
  if (value === null) return "null";
  if (typeof value === "string") return scalar(value, inFlow);
  if (Array.isArray(value)) return `[${value.map((item) => oneLine(item, true)).join(", ")}]`;
  return `{${[...value].map(([key, inner]) => `${scalar(key, true)}: ${oneLine(inner, true)}`).join(", ")}}`;
}

/** A record of plain values takes one line. Whatever holds records has a line for each. */
export function wantsLines(value: Value, columns = 0): boolean {
  if (value === null || typeof value === "string") return false;
  const inner = [...value.values()];
  const holdsRecords = inner.some(
    (item) => isMapping(item) || (Array.isArray(item) && item.some(isMapping)),
  );
  return holdsRecords || (inner.length > 1 && columns + oneLine(value).length > MOST_COLUMNS);
}

/** What follows the colon of a key that is indented by so much. The first so many `levels` of mappings take lines. */
export function afterKey(value: Value, indent: number, levels = 0): string {
  const lines =
    (levels > 0 && isMapping(value) && value.size > 0) || wantsLines(value, indent + USUAL_KEY);
  if (!lines || value === null || typeof value === "string") return ` ${oneLine(value)}`;
  const start = `\n${" ".repeat(indent + 2)}`;
  if (Array.isArray(value)) return value.map((item) => `${start}- ${oneLine(item)}`).join("");
  return [...value]
    .map(
      ([key, inner]) => `${start}${scalar(key, false)}:${afterKey(inner, indent + 2, levels - 1)}`,
    )
    .join("");
}

/** What the box of a key that takes a list shows. An item with a comma of its own is in quotes. */
export function typedOf(value: Value | undefined): string {
  if (value === null || value === undefined) return "";
  if (typeof value === "string") return listIn(value) === value ? value : JSON.stringify(value);
  if (!Array.isArray(value)) return oneLine(value);
  return value
    .map((item) => (Array.isArray(item) ? `[${typedOf(item)}]` : typedOf(item)))
    .join(", ");
}

const QUOTED = /"(?:[^"\\]|\\["\\n])*"/;

/** Splits at the commas that are in no brackets or quotes. With none, it is one value. */
export function listIn(text: string): Value {
  const items = [""];
  let depth = 0;
  for (const [piece] of text.matchAll(new RegExp(`${QUOTED.source}|.`, "gs"))) {
    depth += Number(piece === "(" || piece === "[") - Number(piece === ")" || piece === "]");
    if (piece === "," && !depth) items.push("");
    else items[items.length - 1] += piece;
  }
  const values = items
    .map((item) => item.trim())
    .map((item): Value => {
      if (/^\[.*\]$/s.test(item)) return [listIn(item.slice(1, -1))].flat();
      return item.match(QUOTED)?.[0] === item ? JSON.parse(item) : item;
    });
  return values.length > 1 ? values : values[0];
}

/** One to a line. */
export function sentencesIn(text: string): Value {
  const all = text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
  return all.length > 1 ? all : all[0];
}
