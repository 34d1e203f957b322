// A project as the browser stores it: a card in local storage, which is written at once, and its
// untyped files in IndexedDB, by digest. docs/formats.md describes both.
import { createStore, del, get, keys, set } from "idb-keyval";
import type { Files, Sources } from "../engine/sources";
import { digestOf, digestOfJson } from "../text/digest";
import {
  isEdited,
  listOf,
  newProject,
  originOf,
  type Project,
  typedFile,
  typedText,
} from "./project";
import type { Setup } from "./setup";
import { keep, keysUnder, noteKept, recall } from "./storage";

interface Listed {
  scenario: string;
  files: [name: string, digest: string][];
}

type Listing = Omit<Setup, "sources"> & { sources: Listed };

export interface Card {
  format: 1;
  id: string;
  origin: string;
  /** Two cards with the same content differ at most in their seed and values. */
  content: string;
  own: boolean;
  edited: boolean;
  /** A tab has it open. */
  held: boolean;
  changed: number;
  given: Listing;
  setup: Listing;
  draft: Listed;
  /** What was typed, by digest. */
  texts: Record<string, string>;
}

const FOLDER = "project/";
const store = createStore("ecotone", "files");

/** It has something that neither the page nor a link could give again. */
export const isWork = ({ own, edited }: Card): boolean => own || edited;

const listed = (sources: Sources): Listed => ({
  scenario: sources.scenario,
  files: listOf(sources),
});

const filesOf = ({ given, setup, draft }: Project): Uint8Array[] =>
  [given.sources, setup.sources, draft].flatMap(({ files }) => [...files.values()]);

export function cardOf(project: Project, held: boolean): Card {
  const { id, own, given, setup, draft } = project;
  const origin = originOf(given);
  const texts = filesOf(project).flatMap((bytes) => {
    const text = typedText(bytes);
    return text === undefined ? [] : [[digestOf(bytes), text]];
  });
  return {
    format: 1,
    id,
    origin,
    content: digestOfJson([origin, listOf(setup.sources), listOf(draft)]),
    own,
    edited: isEdited(project),
    held,
    changed: Date.now(),
    given: { ...given, sources: listed(given.sources) },
    setup: { ...setup, sources: listed(setup.sources) },
    draft: listed(draft),
    texts: Object.fromEntries(texts),
  };
}

/** Null for one that is damaged, or from a later lab. Those are left as they are. */
function read(key: string): Card | null {
  try {
    const card: Card = JSON.parse(recall(key) ?? "");
    return card.format === 1 && card.draft.files && card.given.sources.files ? card : null;
  } catch {
    return null;
  }
}

/** The latest first. */
export const storedCards = (): Card[] =>
  keysUnder(FOLDER)
    .flatMap((key) => read(key) ?? [])
    .sort((a, b) => b.changed - a.changed);

export const writeCard = (card: Card): void => keep(FOLDER + card.id, JSON.stringify(card));

export const dropCard = (id: string): void => keep(FOLDER + id, null);

/** The digests of those that this tab has stored, or is storing. */
const writing = new Map<string, Promise<void>>();

export async function storeFiles(project: Project): Promise<void> {
  const write = async (digest: string, bytes: Uint8Array) => {
    try {
      await set(digest, bytes, store);
    } catch {
      noteKept(digest, false);
    }
  };
  for (const bytes of filesOf(project).filter((file) => typedText(file) === undefined)) {
    const digest = digestOf(bytes);
    writing.set(digest, writing.get(digest) ?? write(digest, bytes));
  }
  await Promise.all(writing.values());
}

/** Deletes the files that no card lists. */
export async function sweepFiles(): Promise<void> {
  const stored = await keys<string>(store);
  const cards = keysUnder(FOLDER)
    .map((key) => recall(key))
    .join();
  for (const digest of stored.filter((key) => !cards.includes(key))) {
    writing.delete(digest);
    await del(digest, store);
  }
}

/** `atHand` has the page's own files, by digest. A file that is found nowhere is left out. */
export async function projectOf(card: Card, atHand: Files, shipped: Files): Promise<Project> {
  const find = async (digest: string) =>
    digest in card.texts
      ? typedFile(card.texts[digest])
      : (atHand.get(digest) ?? (await get<Uint8Array>(digest, store)));
  const gather = async ({ scenario, files }: Listed): Promise<Sources> => {
    const found: Files = new Map();
    for (const [name, digest] of files) {
      const bytes = await find(digest).catch(() => undefined);
      if (bytes) found.set(name, bytes);
    }
    return { scenario, files: found };
  };
  const given = { ...card.given, sources: await gather(card.given.sources) };
  const project = newProject(given, shipped, card.own);
  return {
    ...project,
    id: card.id,
    setup: { ...card.setup, sources: await gather(card.setup.sources) },
    draft: card.edited ? await gather(card.draft) : project.original,
  };
}
