// A set-up is all that begins a run. It travels in a link, or in a saved page; docs/formats.md has both.
import { unzipSync, zipSync } from "fflate";
import { Problem } from "../engine/problem";
import type { Files, Project } from "../engine/project";
import type { Settings } from "../engine/types";
import { fromBase64, toBase64 } from "../text/base64";

export interface Setup {
  project: Project;
  seed: string;
  settings: Settings;
  /** The parameters that have a slider; null for all. */
  sliders: string[] | null;
}

const FORMAT = "1";
const MOST_UNPACKED_BYTES = 256e6;

export const plainSetup = (project: Project): Setup => ({
  project,
  seed: "1",
  settings: [],
  sliders: null,
});

/** Maps take a while to compress, and a link is made again at each change to the sliders. */
const zipped = new WeakMap<Files, string>();

function pack(files: Files): string {
  const text =
    zipped.get(files) ?? toBase64(zipSync(Object.fromEntries(files), { mtime: "2000-01-01" }));
  zipped.set(files, text);
  return text;
}

export function linkTo({ project, seed, settings, sliders }: Setup): string {
  const parts = new URLSearchParams({ v: FORMAT, scenario: project.scenario, seed });
  for (const [name, value] of settings) parts.append(`set.${name}`, String(value));
  if (sliders) parts.set("sliders", sliders.join(" "));
  return project.files.size ? `#${parts}&files=${pack(project.files)}` : `#${parts}`;
}

function unpack(text: string): Files {
  let total = 0;
  try {
    const files = unzipSync(fromBase64(text), {
      filter: ({ originalSize }) => {
        total += originalSize;
        return total < MOST_UNPACKED_BYTES;
      },
    });
    return new Map(Object.entries(files));
  } catch {
    throw new Problem("this link is cut short or damaged; ask for it again");
  }
}

/** Null when the link names no scenario. */
export function readLink(hash: string): Setup | null {
  const parts = new URLSearchParams(hash.slice(1));
  const scenario = parts.get("scenario");
  const files = parts.get("files");
  if (!scenario) return null;
  if ((parts.get("v") ?? FORMAT) !== FORMAT) throw new Problem("this link needs a newer lab");
  return {
    project: { scenario, files: files ? unpack(files) : new Map() },
    seed: parts.get("seed") ?? "1",
    settings: [...parts]
      .filter(([key]) => key.startsWith("set."))
      .map(([key, value]) => [key.slice(4), Number(value)]),
    sliders: parts.get("sliders")?.split(" ").filter(Boolean) ?? null,
  };
}
