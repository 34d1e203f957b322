// A set-up is all that begins a run. It travels in a link, or in a saved page; docs/formats.md has both.
import { type UnzipFileInfo, unzipSync, zipSync } from "fflate";
import { Problem } from "../engine/problem";
import type { Start } from "../engine/service";
import type { Files, Sources } from "../engine/sources";
import { fromBase64, toBase64 } from "../text/base64";

export interface Setup extends Start {
  /** The parameters that have a slider; null for all. */
  sliders: string[] | null;
}

const FORMAT = "1";
const MOST_UNPACKED_MEGABYTES = 256;

export const plainSetup = (sources: Sources): Setup => ({
  sources,
  guide: null,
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

export function linkTo({ sources, seed, settings, sliders, guide }: Setup): string {
  const parts = new URLSearchParams({ v: FORMAT, scenario: sources.scenario, seed });
  for (const [name, value] of settings) parts.append(`set.${name}`, String(value));
  if (sliders) parts.set("sliders", sliders.join(" "));
  if (guide) parts.set("guide", guide);
  return sources.files.size ? `#${parts}&files=${pack(sources.files)}` : `#${parts}`;
}

/** `what` names the ZIP to the user. Folders, and the hidden files that a Mac adds, are left out. */
export function unzipped(zip: Uint8Array | string, what: string): Files {
  let total = 0;
  const filter = ({ name, originalSize }: UnzipFileInfo) => {
    total += originalSize;
    if (total > MOST_UNPACKED_MEGABYTES * 1e6)
      throw new Problem(`${what} unpacks to more than ${MOST_UNPACKED_MEGABYTES} MB`);
    return !/\/$|^__MACOSX\//.test(name);
  };
  try {
    return new Map(
      Object.entries(unzipSync(typeof zip === "string" ? fromBase64(zip) : zip, { filter })),
    );
  } catch (thrown) {
    throw thrown instanceof Problem
      ? thrown
      : new Problem(`${what} is cut short or damaged; ask for it again`);
  }
}

/** Null when the link names no scenario. */
export function readLink(hash: string): Setup | null {
  const parts = new URLSearchParams(hash.slice(1));
  const scenario = parts.get("scenario");
  const files = parts.get("files");
  if (!scenario) return null;
  if ((parts.get("v") ?? FORMAT) !== FORMAT) throw new Problem("this link needs a newer lab");
  if ([...parts].some(([key, value]) => !value && /^(seed|guide|files|set\..*)$/.test(key)))
    throw new Problem("this link is cut short or damaged; ask for it again");
  return {
    guide: parts.get("guide"),
    sources: { scenario, files: files ? unzipped(files, "this link") : new Map() },
    seed: parts.get("seed") ?? "1",
    settings: [...parts]
      .filter(([key]) => key.startsWith("set."))
      .map(([key, value]) => [key.slice(4), Number(value)]),
    sliders: parts.get("sliders")?.split(" ").filter(Boolean) ?? null,
  };
}
