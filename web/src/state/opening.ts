// The ways in which a project is opened: by the page's address, from the list, or from the disk.
import { Problem } from "../engine/problem";
import { baseName, type Files, isScenarioName, missingIn, type Sources } from "../engine/sources";
import type { Notices } from "./notices";
import { hasPending, isEdited, originOf, type Project, runsEdits, textIn } from "./project";
import { plainSetup, readLink, type Setup, unzipped } from "./setup";
import type { Shelf } from "./shelf";
import { keep, recall } from "./storage";
import type { Workspace } from "./workspace";

const stemOf = (path: string): string => baseName(path).replace(/\.yaml$/, "");

/** Whether another of the scenario files seems to name this file. */
function isNamed(sources: Sources, name: string): boolean {
  const names = (text: string) =>
    isScenarioName(name)
      ? text.split(/[\s,:#[\]{}"']+/).some((word) => stemOf(word) === stemOf(name))
      : text.includes(name);
  return [...sources.files.keys()].some(
    (other) => other !== name && isScenarioName(other) && names(textIn(sources, other) ?? ""),
  );
}

/** A ZIP, such as Save makes, stands for the files in it. */
export async function readFiles(chosen: File[]): Promise<Files> {
  if (chosen.length === 1 && /\.zip$/i.test(chosen[0].name)) {
    const files = unzipped(new Uint8Array(await chosen[0].arrayBuffer()), `\`${chosen[0].name}\``);
    if ([...files.keys()].some(isScenarioName)) return files;
  }
  const files: Files = new Map();
  for (const file of chosen) files.set(file.name, new Uint8Array(await file.arrayBuffer()));
  if (files.size < chosen.length)
    throw new Problem(
      "two of these files have the same name; rename one, or use `ecotone lab FILE`",
    );
  return files;
}

export class Opener {
  /** Under this key the tab remembers what it has open, for a reload at the same address. */
  private tab = "";

  constructor(
    private readonly workspace: Workspace,
    private readonly shelf: Shelf,
    private readonly notices: Notices,
    private readonly usual: Setup,
  ) {}

  /** Opens what this tab had open before a reload, or else what its address names. */
  async begin(): Promise<void> {
    addEventListener("hashchange", () => this.notices.act(() => this.arrive(false)));
    await this.notices.attempt(() => this.arrive(true));
  }

  async choose(given: Setup): Promise<void> {
    await this.resume(given, this.shelf.cardFor(given)?.id);
  }

  async chooseStored(id: string): Promise<void> {
    const project = await this.shelf.take(id);
    if (!project) throw new Problem("another tab has deleted that");
    await this.open(project);
  }

  /** Opens just what a link says, beside all that the user has. */
  async openLink(link: string): Promise<void> {
    const setup = readLink(link);
    if (setup) await this.open(this.shelf.fresh(setup, setup.sources.files.size > 0));
  }

  /** Whether these are files that the open scenario asks for, rather than another scenario. */
  async wants(names: string[]): Promise<boolean> {
    const { draft } = this.workspace.project.value;
    const { error } = await this.workspace.check(draft);
    const missing = stemOf((error && missingIn(error)) ?? "");
    return names.some(isScenarioName)
      ? names.some((name) => stemOf(name) === missing) && !names.includes(draft.scenario)
      : names.some((name) => isNamed(draft, name));
  }

  /** Of several scenario files, the one that no other names is run. */
  async openFiles(files: Files): Promise<void> {
    const names = [...files.keys()].filter(isScenarioName);
    const scenario = names.find((name) => !isNamed({ scenario: name, files }, name)) ?? names[0];
    if (!scenario)
      throw new Problem(
        "the open scenario names none of these files; choose a scenario, whose name ends in .yaml, together with any files that it names",
      );
    textIn({ scenario, files }, scenario); // it must at least be text
    await this.open(this.shelf.fresh(plainSetup({ scenario, files }), true));
  }

  /** They are run at once, unless that would run edits that the user has not asked to. */
  async addFiles(added: Files): Promise<void> {
    const { workspace } = this;
    const project = workspace.project.value;
    const waits = hasPending(project) && !workspace.stalled.value;
    const held = [...project.draft.files.keys()];
    const nameFor = (name: string) => held.find((other) => baseName(other) === name) ?? name;
    await workspace.addFiles(new Map([...added].map(([name, bytes]) => [nameFor(name), bytes])));
    if (!waits) await workspace.apply();
    this.notices.say(
      `Added ${[...added.keys()].join(", ")}.${waits ? " Run this starts it." : ""}`,
    );
  }

  /** Deletes the open project from the browser. */
  async forget(): Promise<void> {
    const { id, own, given } = this.workspace.project.value;
    await this.notices.attempt(() => this.open(this.shelf.fresh(own ? this.usual : given)));
    const gone = this.shelf.remove(id);
    this.notices.say(
      gone ? "Deleted from this browser." : "Deleted here, but another tab has a copy open.",
    );
  }

  /** A link gives its own seed and values, unless the user has written something in it. */
  private async arrive(reloading: boolean): Promise<void> {
    let given = this.usual;
    let badLink: unknown = null;
    try {
      given = readLink(location.hash) ?? given;
    } catch (thrown) {
      badLink = thrown;
    }
    this.shelf.offer(given);
    this.tab = `tab/${originOf(given)}`;
    const earlier = reloading && (await this.shelf.take(recall(this.tab, "sessionStorage")));
    const card = this.shelf.cardFor(given);
    await (earlier ? this.open(earlier) : this.resume(given, card?.edited ? card.id : null));
    if (badLink) throw badLink;
  }

  private async resume(given: Setup, id: string | null | undefined): Promise<void> {
    const project = (await this.shelf.take(id)) ?? this.shelf.fresh(given);
    await this.open(project);
    if (isEdited(project))
      this.notices.say(
        runsEdits(project) ? "This is your edited copy." : "The Editor has your earlier changes.",
        { label: "Open the original", act: () => this.open(this.shelf.fresh(given)) },
      );
  }

  private open(project: Project): Promise<void> {
    keep(this.tab, project.id, "sessionStorage");
    return this.workspace.open(project);
  }
}
