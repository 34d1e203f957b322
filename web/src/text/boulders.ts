// Gives a scenario a species of obstacle.
import { isMap, parseDocument, type YAMLMap } from "yaml";
import { figure } from "./words";

/** Where the species are written in the usual way, the rest of the text stays as it is. */
export function withBoulders(text: string, worldSpan: number): string {
  const document = parseDocument(text);
  const all = document.get("species", true) as YAMLMap | undefined;
  const name = document.hasIn(["species", "boulder"]) ? "dropped_boulder" : "boulder";
  const entry = `{colour: "#8c8a84", body: {shape: rock, size: ${figure(worldSpan / 30, 1)} m, solid: true}, active: false}`;
  if (document.errors.length) return text;
  if (isMap(all) && !all.flow && all.range) {
    const [start, end] = all.range;
    const indent = " ".repeat(start - text.lastIndexOf("\n", start) - 1);
    return `${text.slice(0, end).trimEnd()}\n\n${indent}${name}: ${entry}\n${text.slice(end)}`;
  }
  document.setIn(["species", name], parseDocument(entry).contents);
  return document.toString({ lineWidth: 0 });
}
