// The notebook: inquiries, kept by the browser. docs/formats.md describes what is stored.
import { signal } from "@preact/signals";
import type { Estimate, ModelInfo, Settings } from "../engine/types";
import type { Sample } from "../engine/world";
import { spaced } from "../text/words";
import { keep, recall } from "./storage";

/** What a student asks for. Values are as typed. */
export interface Plan {
  parameter: string;
  values: [string, string];
  outcome: string;
  time: number;
  repeats: number;
}

/** What was run, and what came of it. It stands alone, whatever scenario is open later. */
export interface Result {
  scenario: string;
  title: string;
  /** The scenario was changed in the editor. */
  edited?: boolean;
  version: string;
  settings: Settings;
  outcome: string;
  values: [number, number];
  labels: [string, string];
  seeds: string[];
  runs: [(number | null)[], (number | null)[]];
  means: [Estimate, Estimate];
  /** The second less the first, seed by seed. */
  difference: Estimate;
}

export interface Inquiry {
  id: string;
  prediction: string;
  plan: Plan;
  result: Result | null;
  conclusion: string;
}

/** Something that a guide showed. `note` is what she said of it. */
export interface Artefact {
  name: string;
  note: string;
  place: string;
  scenario: string;
}

export interface Book {
  format: 1;
  author: string;
  inquiries: Inquiry[];
  artefacts?: Artefact[];
}

export interface Outcome {
  /** As the engine counts them: the kinds of event, the species, and then the measures. */
  number: number;
  key: string;
  label: string;
  read(sample: Sample): number | null;
}

export function outcomesOf({ events, species, measures }: ModelInfo): Outcome[] {
  const all = [
    ...events.map((name, i) => ({
      key: `${name}_events`,
      label: `${spaced(name)} events`,
      read: (s: Sample) => s.events[i],
    })),
    ...species.map(({ name }, i) => ({
      key: `final_${name}`,
      label: `${spaced(name)} alive at the end`,
      read: (s: Sample) => s.counts[i],
    })),
    ...measures.map(({ name }, i) => ({
      key: name,
      label: `${spaced(name)} at the end`,
      read: (s: Sample) => s.measures[i],
    })),
  ];
  return all
    .map((outcome, number) => ({ ...outcome, number }))
    .sort((a, b) => Number(b.key === "kill_events") - Number(a.key === "kill_events"));
}

const KEY = "notebook";
const EMPTY: Book = { format: 1, author: "", inquiries: [] };

function parse(text: string | null): Book | null {
  try {
    const book: Book = text === null ? EMPTY : JSON.parse(text);
    return book.format === 1 && book.inquiries.every(({ plan }) => plan.values.length === 2)
      ? book
      : null;
  } catch {
    return null;
  }
}

export class Notebook {
  readonly book = signal(EMPTY);
  /** What is stored is damaged or from a newer lab. It is left alone, and this visit's work is not kept. */
  readonly unreadable = signal(false);

  constructor() {
    this.reload();
    addEventListener("storage", ({ key }) => key?.endsWith(KEY) && this.reload()); // another tab has written
  }

  setAuthor(author: string): void {
    this.store({ ...this.book.value, author });
  }

  begin(plan: Plan): void {
    const id = `${Date.now()}-${Math.floor(Math.random() * 1e6)}`;
    this.replace([
      ...this.book.value.inquiries,
      { id, prediction: "", plan, result: null, conclusion: "" },
    ]);
  }

  change(id: string, changes: Partial<Inquiry>): void {
    this.replace(
      this.book.value.inquiries.map((inquiry) =>
        inquiry.id === id ? { ...inquiry, ...changes } : inquiry,
      ),
    );
  }

  remove(id: string): void {
    this.replace(this.book.value.inquiries.filter((inquiry) => inquiry.id !== id));
  }

  holds({ name, scenario }: Artefact): boolean {
    return !!this.book.value.artefacts?.some(
      (held) => held.name === name && held.scenario === scenario,
    );
  }

  collect(artefact: Artefact): void {
    this.store({ ...this.book.value, artefacts: [...(this.book.value.artefacts ?? []), artefact] });
  }

  discard(artefact: Artefact): void {
    this.store({
      ...this.book.value,
      artefacts: this.book.value.artefacts?.filter((held) => held !== artefact),
    });
  }

  private replace(inquiries: Inquiry[]): void {
    this.store({ ...this.book.value, inquiries });
  }

  private store(book: Book): void {
    this.book.value = book;
    if (!this.unreadable.value) keep(KEY, JSON.stringify(book));
  }

  private reload(): void {
    const book = parse(recall(KEY));
    this.unreadable.value = !book;
    if (book) this.book.value = book;
  }
}
