// The scenario's text as it is being edited. An edit is kept by the browser from the moment it is typed.
import { signal } from "@preact/signals";
import { isMapRequest } from "../engine/maps";
import { baseName, type Files, isScenarioName, type Project } from "../engine/project";
import type { Lab } from "./lab";
import { keep, recall } from "./storage";

export interface Draft {
  name: string;
  /** As it was opened, as it is running, and as it is in the editor. */
  original: string;
  applied: string;
  text: string;
}

const isSmallTable = (name: string, bytes: Uint8Array): boolean =>
  /\.[ct]sv$/i.test(name) && bytes.length < 1e6;

/** A draft belongs to one version of a file, so that it never hides a newer one. */
function keyOf({ name, original }: Pick<Draft, "name" | "original">): string {
  let sum = 0;
  for (let i = 0; i < original.length; i++) sum = (Math.imul(sum, 31) + original.charCodeAt(i)) | 0;
  return `draft/${name}/${sum >>> 0}`;
}

export class Drafts {
  /** The scenario's own comes first. */
  readonly all = signal<Draft[]>([]);
  /** The start of a line for the editor to go to. */
  readonly sought = signal("");
  private files: Files = new Map();
  private applying: Project | null = null;

  constructor(
    private readonly lab: Lab,
    private readonly shipped: Files,
  ) {
    let known: Project | null = null;
    lab.setup.subscribe(({ project }) => {
      if (project !== known && project !== this.applying) lab.attempt(() => this.take(project));
      known = project;
    });
  }

  edit(name: string, text: string): void {
    this.all.value = this.all.value.map((draft) => {
      if (draft.name !== name) return draft;
      keep(keyOf(draft), text === draft.original ? null : text);
      return { ...draft, text };
    });
  }

  /** The project with every edit in it. A shipped scenario becomes the user's own file. */
  project(): Project {
    const drafts = this.all.value;
    const files = new Map(this.files);
    for (const { name, text } of drafts) files.set(name, new TextEncoder().encode(text));
    return { scenario: drafts[0].name, files };
  }

  /** Whether what is running differs from the files as they were opened. */
  get edited(): boolean {
    return this.all.value.some(({ applied, original }) => applied && applied !== original);
  }

  /** Runs a change to the scenario's own text. If that fails, the text is as it was. */
  async attemptEdit(change: (text: string) => string): Promise<void> {
    const [{ name, text }] = this.all.value;
    this.edit(name, change(text));
    try {
      await this.apply();
    } catch (thrown) {
      this.edit(name, text);
      throw thrown;
    }
  }

  async apply(): Promise<void> {
    const applied = new Map(this.all.value.map(({ name, text }) => [name, text]));
    this.applying = this.project();
    const { lab } = this;
    const before = new Map(lab.model.value.parameters.map(({ name, value }) => [name, value]));
    await lab.open({ project: this.applying });
    // A value that has just been written wins over a slider that was moved earlier.
    const edited = lab.model.value.parameters
      .filter(({ name, value }) => before.get(name) !== value)
      .map(({ name }) => name);
    const settings = lab.setup.value.settings.filter(([name]) => !edited.includes(name));
    if (settings.length < lab.setup.value.settings.length) await lab.open({ settings });
    this.all.value = this.all.value.map((draft) => ({
      ...draft,
      applied: applied.get(draft.name) ?? draft.applied,
    }));
  }

  private async take({ scenario, files }: Project): Promise<void> {
    this.files = files;
    const builtIn = this.shipped.get(scenario.replace(/\.yaml$/, ""));
    const own = files.get(scenario);
    const first = own
      ? { name: scenario, bytes: own }
      : { name: `${baseName(scenario)}.yaml`, bytes: builtIn ?? new Uint8Array() };
    const others = [...files]
      .filter(([name]) => name !== scenario && !isMapRequest(name))
      .filter(([name, bytes]) => isScenarioName(name) || isSmallTable(name, bytes))
      .map(([name, bytes]) => ({ name, bytes }));
    this.all.value = await Promise.all(
      [first, ...others].map(async (file) => {
        const original = await this.lab.engine.decode(file);
        return {
          name: file.name,
          original,
          applied: original,
          text: recall(keyOf({ name: file.name, original })) ?? original,
        };
      }),
    );
  }

  /** Puts files that would not run into the editor, and leaves the run as it is. */
  async hold(project: Project): Promise<void> {
    await this.take(project);
    this.all.value = this.all.value.map((draft) => ({ ...draft, applied: "" }));
  }
}
