// What leaves the lab in a link or a saved page.
import { parseDocument } from "yaml";
import { isScenarioName } from "../engine/sources";
import { REAL_TRACKS } from "../engine/tracks";
import type { ModelInfo } from "../engine/types";
import { textIn } from "./project";
import type { Setup } from "./setup";

/** A file that was only opened beside the scenario, such as a table of real fixes, stays here. */
export function toShare(setup: Setup, { unreadFiles }: ModelInfo): Setup {
  if (!unreadFiles.length) return setup;
  const files = new Map([...setup.sources.files].filter(([name]) => !unreadFiles.includes(name)));
  return { ...setup, sources: { ...setup.sources, files } };
}

/** A line for each file that gives something away. */
export function disclosuresOf({ sources }: Setup, { overlays }: ModelInfo): string[] {
  const lines = [...sources.files.keys()].filter(isScenarioName).flatMap((name) => {
    const what = parseDocument(textIn(sources, name) ?? "").get("discloses");
    return typeof what === "string" ? [`${name} discloses ${what}`] : [];
  });
  return overlays.includes(REAL_TRACKS)
    ? [...lines, "the table that `observed` names has every real fix, and all its other columns"]
    : lines;
}
