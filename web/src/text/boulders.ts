// Gives a scenario a species of obstacle, and leaves the rest of its text as it is.
import { figure } from "./words";

export function withBoulders(text: string, worldSpan: number): string {
  const entry = `boulder: {colour: "#8c8a84", body: {shape: rock, size: ${figure(worldSpan / 30, 1)} m, solid: true}, active: false}`;
  const section =
    /^species:.*\r?\n(?:[ \r]*(?:#.*\r?)?\n)*( +).*(?:\r?\n(?:[ \r]*(?:#.*\r?)?\n)* +.*)*/m;
  if (section.test(text))
    return text.replace(section, (whole, indent) => `${whole}\n\n${indent}${entry}`);
  return `${text.trimEnd()}\n\nspecies:\n  ${entry}\n`;
}
