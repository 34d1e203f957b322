// Building a scenario without typing it. Each gesture is an edit to its text, which then runs.
import { computed, effect, signal } from "@preact/signals";
import { type Change, edited } from "../edit/gestures";
import { Spot } from "../edit/spots";
import { Closed } from "../engine/connect";
import type { Path, Tables, Value } from "../engine/forms";
import { complaintOf } from "../engine/problem";
import type { Sources } from "../engine/sources";
import type { Complaint } from "../engine/types";
import { textIn, typedFile, withText } from "./project";
import type { Workspace } from "./workspace";

export class Builder {
  /** Set while the forms are on show. The scenario is read for them only then. */
  readonly wanted = signal(false);
  /** The record that the forms are at. */
  readonly trail = signal<Path>([]);
  /** The label of what is being drawn on the map, if anything is. */
  readonly pencil = signal("");
  /** Why the text does not run, or cannot be read. */
  readonly complaint = signal<Complaint | null>(null);
  readonly root = computed(() => {
    const [tables, read] = [this.tables.value, this.read.value];
    return tables && read?.id === this.id.value ? Spot.root(tables, read.tree) : null;
  });
  readonly here = computed(() => this.root.value?.along(this.trail.value, this.isBegun) ?? null);
  private readonly id = computed(() => this.workspace.project.value.id);
  private readonly tables = signal<Tables | null>(null);
  private readonly read = signal<{ id: string; draft: Sources; tree: Value } | null>(null);
  /** Keys that have been chosen in the forms, but have no value yet. */
  private readonly begun = signal<Path[]>([]);
  private queue = Promise.resolve();

  constructor(private readonly workspace: Workspace) {
    const draft = computed(() => workspace.project.value.draft);
    this.id.subscribe(() => {
      this.trail.value = this.begun.value = [];
      this.pencil.value = "";
    });
    effect(() => {
      if (this.wanted.value) this.reread(this.id.value, draft.value);
    });
  }

  readonly isBegun = (trail: Path): boolean =>
    this.begun.value.some((other) => String(other) === String(trail));

  /** The last steps of those that were begun directly inside this. */
  begunIn(trail: Path): Path {
    const inside = this.begun.value.filter((other) => String(other.slice(0, -1)) === String(trail));
    return [...new Set(inside.map((other) => other[trail.length]))];
  }

  begin(trail: Path): void {
    this.begun.value = [...this.begun.value, trail];
  }

  /** Forgets the keys that were begun here or further in. */
  abandon(trail: Path): void {
    this.begun.value = this.begun.value.filter((other) =>
      trail.some((step, i) => other[i] !== step),
    );
  }

  /** The changes are one edit. A scenario that is half built may not run yet, and that is no failure. */
  change(...changes: Change[]): Promise<void> {
    const done = this.queue.then(() => this.edit(changes));
    this.queue = done.catch(() => {});
    return done.then(() => this.run());
  }

  async run(): Promise<void> {
    const { draft } = this.workspace.project.value;
    const { error } = await this.workspace.check(draft);
    if (error || draft !== this.workspace.project.value.draft) return;
    await this.workspace.apply().catch((thrown) => {
      if (!(thrown instanceof Closed) && draft === this.workspace.project.value.draft)
        this.complaint.value = complaintOf(thrown);
    });
  }

  /** Any text, as if it were a scenario with no other files. */
  readonly gatherText = (text: string): Promise<Value> =>
    this.gather({
      scenario: "gathered.yaml",
      files: new Map([["gathered.yaml", typedFile(text)]]),
    });

  private async edit(changes: Change[]): Promise<void> {
    const { workspace } = this;
    const project = workspace.project.value;
    const { scenario } = project.draft;
    const gather = (text: string) => this.gather(withText(project, scenario, text).draft);
    let text = textIn(project.draft, scenario) ?? "";
    for (const change of changes) text = await edited(text, change, gather);
    if (workspace.project.value.draft !== project.draft) return this.edit(changes);
    workspace.type(scenario, text);
    await this.reread(project.id, workspace.project.value.draft);
  }

  private gather(sources: Sources): Promise<Value> {
    return this.workspace.clerk.ask<Value>((service) => service.gather(sources));
  }

  private async reread(id: string, draft: Sources): Promise<void> {
    const { workspace } = this;
    const tables = this.tables.peek() ?? (await workspace.clerk.ask((service) => service.tables()));
    const [tree, { error }] = await Promise.all([
      this.gather(draft).catch(() => null),
      workspace.check(draft),
    ]);
    if (draft !== workspace.project.peek().draft) return;
    this.tables.value = tables;
    this.read.value = tree ? { id, draft, tree } : null;
    this.complaint.value = error;
  }
}
