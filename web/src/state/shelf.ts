// Every project that can be opened: those that the page and its links offer, and those that the
// browser has kept. A tab writes only the projects that it holds, and copies one that another tab holds.
import { signal } from "@preact/signals";
import type { Files } from "../engine/sources";
import { digestOf } from "../text/digest";
import {
  type Card,
  cardOf,
  dropCard,
  isWork,
  projectOf,
  storedCards,
  storeFiles,
  sweepFiles,
  writeCard,
} from "./cards";
import { takeOldDrafts } from "./old_drafts";
import { newId, newProject, originOf, type Project } from "./project";
import { plainSetup, type Setup } from "./setup";
import { keep, recall } from "./storage";

/** For how long a project is kept that has only other values or another seed. */
const KEPT_MS = 86_400_000;
const HELD = "held";

export class Shelf {
  /** By the scenario's name. A link takes the place of a scenario of the same name. */
  readonly offered = signal(new Map<string, Setup>());
  /** This tab's first, and then the latest first. */
  readonly cards = signal<Card[]>([]);
  /** The latest last. One that the tab had before a reload is only a card, until it is taken. */
  private readonly held = new Map<string, { project?: Project; card: Card }>();
  private stored: Card[] = [];

  constructor(
    private readonly shipped: Files,
    opening: Setup,
  ) {
    for (const scenario of [...shipped.keys()].filter((name) => !name.includes("/")))
      this.offered.value.set(scenario, plainSetup({ scenario, files: new Map() }));
    this.offer(opening);
    takeOldDrafts([...this.offered.value.values()], shipped, (project) => {
      writeCard(cardOf(project, false));
      storeFiles(project);
    });
    this.holdAgain();
    this.tidy();
    addEventListener("storage", () => this.list(storedCards()));
    addEventListener("pagehide", ({ persisted }) => {
      if (!persisted)
        for (const { card } of this.held.values()) writeCard({ ...card, held: false });
    });
  }

  offer(setup: Setup): void {
    this.offered.value = new Map([[setup.sources.scenario, setup], ...this.offered.value]).set(
      setup.sources.scenario,
      setup,
    );
  }

  fresh(given: Setup, own = false): Project {
    return newProject(given, this.shipped, own);
  }

  /** The one that choosing this set-up comes back to. */
  cardFor(given: Setup): Card | undefined {
    const origin = originOf(given);
    return this.cards.value.find(
      (card) => card.origin === origin && (card.edited || this.held.has(card.id) || !card.held),
    );
  }

  async take(id: string | null | undefined): Promise<Project | null> {
    const mine = this.held.get(id ?? "");
    const card = mine?.card ?? storedCards().find((other) => other.id === id);
    if (mine?.project || !card) return mine?.project ?? null;
    const setups = [...this.offered.value.values()];
    const files = [this.shipped, ...setups.map(({ sources }) => sources.files)];
    const atHand = new Map(
      files.flatMap((some) => [...some.values()]).map((bytes) => [digestOf(bytes), bytes]),
    );
    const project = await projectOf(card, atHand, this.shipped);
    return card.held && !mine ? { ...project, id: newId() } : project;
  }

  latest(project: Project): Project {
    return this.held.get(project.id)?.project ?? project;
  }

  /** The card is written at once. The promise is for the files. */
  keep(project: Project): Promise<void> {
    const card = cardOf(project, true);
    this.held.delete(project.id);
    this.held.set(project.id, { project, card });
    writeCard(card);
    keep(HELD, [...this.held.keys()].join(), "sessionStorage");
    this.list(this.stored);
    return isWork(card) ? storeFiles(project) : Promise.resolve();
  }

  /** Copies of it go too. Gives false if one stays, because another tab has that open. */
  remove(id: string): boolean {
    const { content } = this.held.get(id)?.card ?? {};
    this.list(storedCards());
    const copies = this.cards.value.filter((card) => card.content === content);
    const free = copies.filter((card) => !card.held || this.held.has(card.id));
    for (const card of free) {
      this.held.delete(card.id);
      dropCard(card.id);
    }
    this.tidy();
    return free.length === copies.length;
  }

  private holdAgain(): void {
    const free = storedCards().filter(({ held }) => !held);
    for (const id of recall(HELD, "sessionStorage")?.split(",") ?? []) {
      const card = free.find((other) => other.id === id);
      if (!card) continue;
      this.held.set(id, { card });
      writeCard({ ...card, held: true });
    }
  }

  private tidy(): void {
    const cards = storedCards();
    for (const [i, card] of cards.entries()) {
      const repeated = cards.findIndex(({ content }) => content === card.content) < i;
      const old = Date.now() - card.changed > KEPT_MS;
      if (old && (!isWork(card) || repeated)) dropCard(card.id);
    }
    this.list(storedCards());
    sweepFiles().catch(() => {}); // a browser that cannot list files has stored none
  }

  private list(stored: Card[]): void {
    const mine = [...this.held.values()].map(({ card }) => card).reverse();
    this.stored = stored;
    this.cards.value = [...mine, ...stored.filter(({ id }) => !this.held.has(id))];
  }
}
