// Small changes to a scenario's text, which leave its comments, order and layout as they are.
import { isMap, isNode, isScalar, type Node, parseDocument, type YAMLMap } from "yaml";

const columnOf = (text: string, at: number): number => at - text.lastIndexOf("\n", at - 1) - 1;

/** `entry` is one line, such as "size: 3 m". */
function withEntry(text: string, map: YAMLMap, entry: string): string {
  const [start, end] = map.range as [number, number, number];
  if (map.flow) {
    const last = map.items.at(-1);
    const at = ((last?.value ?? last?.key) as Node | undefined)?.range?.[1] ?? start + 1;
    return `${text.slice(0, at)}${last ? ", " : ""}${entry}${text.slice(at)}`;
  }
  const before = text.slice(0, end);
  const [first] = (map.items[0].key as Node).range ?? [start];
  const indent = " ".repeat(columnOf(text, first));
  return `${before}${before.endsWith("\n") ? "" : "\n"}${indent}${entry}\n${text.slice(end)}`;
}

/** Puts `value`, which is one line of YAML, at a path of keys. Maps that are missing are added. */
export function withValue(text: string, path: string[], value: string): string {
  const document = parseDocument(text);
  if (document.errors.length) return text;
  const depth = path.findIndex((_, i) => !document.hasIn(path.slice(0, i + 1)));
  const found = depth < 0 ? path : path.slice(0, depth);
  const node = document.getIn(found, true);
  const nested = (keys: string[]) => keys.reduceRight((inner, key) => `{${key}: ${inner}}`, value);
  if (depth >= 0 && isMap(node))
    return withEntry(text, node, `${path[depth]}: ${nested(path.slice(depth + 1))}`);
  if (!isNode(node) || !node.range) return text;
  const [start, end] = node.range;
  const gap = isScalar(node) && start === end && text[start - 1] === ":" ? " " : "";
  return text.slice(0, start) + gap + nested(path.slice(found.length)) + text.slice(end);
}

/** A parameter is a bare value, a map with a `value`, or left to the scenario that this one is like. */
export function withParameter(text: string, name: string, value: string): string {
  const spelledOut = isMap(parseDocument(text).getIn(["params", name], true));
  return withValue(text, ["params", name, ...(spelledOut ? ["value"] : [])], value);
}
