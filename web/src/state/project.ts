// A project is one scenario as a user has it: how it came, what runs, and what is in the editor.
// The run, the editor, Share, Save and storage all read this, and none keeps a copy of its own.
import { isMapRequest } from "../engine/maps";
import { baseName, type Files, isScenarioName, type Sources } from "../engine/sources";
import { textOf } from "../engine/text";
import { digestOf, digestOfJson } from "../text/digest";
import type { Setup } from "./setup";

export interface Project {
  readonly id: string;
  /** As it came: from the page, a link or the user's disk. */
  readonly given: Setup;
  /** Its files as they came, with a shipped scenario as a file like any other. */
  readonly original: Sources;
  /** Its files came from the user's disk, so the page cannot supply them again. */
  readonly own: boolean;
  /** What runs. */
  readonly setup: Setup;
  /** What the editor holds. */
  readonly draft: Sources;
}

const MOST_EDITED_BYTES = 1e6;

export const newId = (): string =>
  `${Date.now().toString(36)}-${Math.random().toString(36).slice(2, 8)}`;

export function newProject(given: Setup, shipped: Files, own = false): Project {
  const { scenario, files } = given.sources;
  const stem = scenario.replace(/\.yaml$/, "");
  const name = `${baseName(stem)}.yaml`;
  const original = files.has(scenario)
    ? given.sources
    : { scenario: name, files: new Map(files).set(name, shipped.get(stem) ?? new Uint8Array()) };
  return { id: newId(), given, original, own, setup: given, draft: original };
}

/** Each file's name and digest, in order of name. */
export const listOf = ({ files }: Sources): [string, string][] =>
  [...files].map(([name, bytes]): [string, string] => [name, digestOf(bytes)]).sort();

export const same = (a: Sources, b: Sources): boolean =>
  a === b || (a.scenario === b.scenario && String(listOf(a)) === String(listOf(b)));

/** Projects that came from one link, or from one page's scenario, have one origin. */
export const originOf = ({ sources, seed, settings, sliders, guide }: Setup): string =>
  digestOfJson([sources.scenario, listOf(sources), seed, settings, sliders, guide]);

/** Whether what runs differs from the files as they came. */
export const runsEdits = ({ setup, given }: Project): boolean =>
  !same(setup.sources, given.sources);

/** Whether the editor holds something that is not running. */
export const hasPending = (project: Project): boolean =>
  !same(project.draft, runsEdits(project) ? project.setup.sources : project.original);

export const isEdited = (project: Project): boolean => runsEdits(project) || hasPending(project);

const typed = new WeakMap<Uint8Array, string>();
const decoded = new WeakMap<Uint8Array, string>();

export function typedFile(text: string): Uint8Array {
  const bytes = new TextEncoder().encode(text);
  typed.set(bytes, text);
  return bytes;
}

/** Undefined for a file that was not typed in the editor. */
export const typedText = (bytes: Uint8Array): string | undefined => typed.get(bytes);

export function textIn({ files }: Sources, name: string): string | undefined {
  const bytes = files.get(name);
  if (!bytes) return undefined;
  const text = typed.get(bytes) ?? decoded.get(bytes) ?? textOf({ name, bytes });
  decoded.set(bytes, text);
  return text;
}

/** Text that is as it came is the file that came, in its own encoding. */
export function withText(project: Project, name: string, text: string): Project {
  const { draft, original } = project;
  const unchanged = textIn(original, name) === text && original.files.get(name);
  const files = new Map(draft.files).set(name, unchanged || typedFile(text));
  return { ...project, draft: { ...draft, files } };
}

/** The scenario comes first. Maps that were decoded for the page are not files of the user's. */
export const fileNames = ({ scenario, files }: Sources): string[] => [
  ...new Set([scenario, ...[...files.keys()].filter((name) => !isMapRequest(name))]),
];

export function isEditable({ scenario, files }: Sources, name: string): boolean {
  const small = (files.get(name)?.length ?? 0) < MOST_EDITED_BYTES;
  return name === scenario || isScenarioName(name) || (/\.[ct]sv$/i.test(name) && small);
}
