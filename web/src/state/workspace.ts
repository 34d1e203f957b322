// The one owner of the open project. Every change to it comes through here, and is stored and run.
import { batch, computed, signal } from "@preact/signals";
import { Closed, type Connect, type Connection } from "../engine/connect";
import type { Verdict } from "../engine/service";
import type { Files, Sources } from "../engine/sources";
import type { Settings } from "../engine/types";
import { type Dressed, dress } from "../models/rig";
import { spaced } from "../text/words";
import { Lab } from "./lab";
import type { Notices } from "./notices";
import { type Project, same, typedFile, withText } from "./project";
import { plainSetup, type Setup } from "./setup";
import type { Shelf } from "./shelf";

/** What the lab shows in place of a project that does not run. */
const NOTHING = plainSetup({
  scenario: "nothing.yaml",
  files: new Map([["nothing.yaml", typedFile("species: {nothing: {active: false}}")]]),
});

type Started = [Connection, Dressed];

async function startNothing(connect: Connect): Promise<Started> {
  const engine = connect();
  return [engine, await dress(await engine.ask((service) => service.open(NOTHING)))];
}

export class Workspace {
  readonly project;
  /** The project's files do not run, so nothing is running. */
  readonly stalled = signal(true);
  /** Set while a run is being started. It stops that. */
  readonly starting = signal<(() => void) | null>(null);
  readonly setup = computed(() => this.project.value.setup);
  /** The parameters that a teacher has left on show. */
  readonly sliders = computed(() =>
    this.lab.model.value.parameters.filter(({ name }) => this.isShown(name)),
  );
  private queue = Promise.resolve();

  private checker: Connection | null = null;

  private constructor(
    readonly lab: Lab,
    private readonly shelf: Shelf,
    private readonly notices: Notices,
    private readonly connect: Connect,
  ) {
    this.project = signal(shelf.fresh(NOTHING));
    // A change in mid-run is part of the set-up for as long as the run is past it.
    lab.log.subscribe((done) => {
      const ahead = lab.deeds.peek().slice(done.length).reverse();
      const changes = [
        ...ahead.map(({ change }) => change?.from),
        ...done.map(({ change }) => change?.to),
      ];
      if (changes.some(Boolean)) this.changeSetup(Object.assign({}, ...changes));
    });
  }

  static async empty(shelf: Shelf, notices: Notices, connect: Connect): Promise<Workspace> {
    return new Workspace(
      new Lab(notices, ...(await startNothing(connect))),
      shelf,
      notices,
      connect,
    );
  }

  /** One that does not run is opened all the same, to be mended; and then this fails. */
  open(project: Project): Promise<void> {
    return this.inTurn(async () => {
      const { setup } = this.shelf.latest(project);
      const started = this.start(setup);
      const run = await started.catch(() => startNothing(this.connect));
      const runs = await started.then(Boolean, () => false);
      batch(() => {
        this.project.value = this.shelf.latest(project); // it may have been typed in meanwhile
        this.watch(run, runs ? setup : null, true);
      });
      await this.shelf.keep(this.project.value);
      await started;
    });
  }

  /** Starts the run again, with these changes. If it fails, the old run goes on. */
  restart(changes: Partial<Setup> = {}): Promise<void> {
    return this.inProject(() => this.run({ ...this.setup.value, ...changes }));
  }

  /** Changes a parameter: in the run if that can be done, and else from the start. */
  set(name: string, text: string): Promise<void> {
    return this.inProject(async () => {
      const { lab } = this;
      const value = await lab.engine.ask((service) => service.readSetting(name, text));
      const index = lab.model.value.parameters.findIndex((parameter) => parameter.name === name);
      const { fixed, initial, value: usual } = lab.model.value.parameters[index];
      const others = this.setup.value.settings.filter(([other]) => other !== name);
      const settings: Settings = value === usual ? others : [...others, [name, value]];
      if (fixed || initial || lab.untouched || lab.frame.value.failure)
        return this.run({ ...this.setup.value, settings });
      if (!(await lab.engine.ask((service) => service.heeds(index, value)))) {
        await this.run({ ...this.setup.value, settings });
        return this.notices.say(
          `Started again, since ${spaced(name)} had already done all that it does.`,
        );
      }
      await lab.set(index, value, {
        from: { settings: this.setup.value.settings },
        to: { settings },
      });
    });
  }

  /** The settings with those on show as they were given. Those that a teacher hid stay as they are. */
  get givenSettings(): Settings {
    const { setup, given } = this.project.value;
    return [
      ...setup.settings.filter(([name]) => !this.isShown(name)),
      ...given.settings.filter(([name]) => this.isShown(name)),
    ];
  }

  /** Null shows them all. */
  showSliders(sliders: Setup["sliders"]): void {
    this.changeSetup({ sliders });
  }

  chooseGuide(guide: string): Promise<void> {
    return this.inProject(async () => {
      const moment = await this.lab.engine.ask((service) => service.chooseGuide(guide));
      const change = { from: { guide: this.setup.value.guide }, to: { guide } };
      await this.lab.record(moment, `Guide chosen: ${spaced(guide)}`, false, change);
    });
  }

  /** Changes a file in the editor, and not yet in the run. */
  type(name: string, text: string): void {
    this.change(withText(this.project.value, name, text));
  }

  /** The same for whole files. */
  addFiles(added: Files): Promise<void> {
    const project = this.project.value;
    const files = new Map([...project.draft.files, ...added]);
    return this.change({ ...project, draft: { ...project.draft, files } });
  }

  /** A worker that runs nothing, so that a slow run does not hold up the editor. */
  get clerk(): Connection {
    this.checker ??= this.connect();
    return this.checker;
  }

  check(sources: Sources): Promise<Verdict> {
    return this.clerk.ask((service) => service.check(sources));
  }

  /** Runs what the editor holds. */
  apply(): Promise<void> {
    return this.inProject(async () => {
      const { draft, original, given, setup } = this.project.value;
      const before = this.lab.model.value.parameters;
      if (same(draft, original)) return this.run(this.withGivenFiles(given.sources));
      const earlier = before.map(({ name, value }): [string, number] => [name, value]);
      await this.run({ ...setup, sources: draft }, earlier);
      // A parameter that has just been written is not one that a teacher hid.
      const added = this.lab.model.value.parameters
        .map(({ name }) => name)
        .filter((name) => before.length && !earlier.some(([other]) => other === name));
      if (setup.sliders && added.length) this.showSliders([...setup.sliders, ...added]);
    });
  }

  /** An edit may have overruled a value that a teacher hid. With the edit gone, that holds again. */
  private withGivenFiles(sources: Sources): Setup {
    const { setup, given } = this.project.value;
    const hidden = given.settings.filter(([name]) => !this.isShown(name));
    return { ...setup, sources, settings: [...new Map([...hidden, ...setup.settings])] };
  }

  private isShown(name: string): boolean {
    return this.setup.value.sliders?.includes(name) ?? true;
  }

  /** Each change must see what the one before it did. */
  private inTurn(action: () => Promise<void>): Promise<void> {
    const done = this.queue.then(action);
    this.queue = done.catch(() => {});
    return done;
  }

  /** It is dropped if another project is opened before its turn comes. */
  private inProject(action: () => Promise<void>): Promise<void> {
    const { id } = this.project.value;
    return this.inTurn(async () => (this.project.value.id === id ? action() : undefined));
  }

  private async start(setup: Setup, earlier?: Settings): Promise<Started> {
    const engine = this.connect();
    this.starting.value = () => engine.close();
    try {
      const opening = await engine.ask((service) => service.open(setup, earlier));
      return [engine, await dress(opening, [...this.lab.opening.value.rigs.values()])];
    } catch (thrown) {
      if (thrown instanceof Closed) this.notices.say("Stopped before it had started.");
      engine.close();
      throw thrown;
    } finally {
      this.starting.value = null;
    }
  }

  private async run(setup: Setup, earlier?: Settings): Promise<void> {
    const started = await this.start(setup, earlier);
    const otherScenario = this.stalled.value || setup.sources !== this.setup.value.sources;
    batch(() => this.watch(started, setup, otherScenario));
  }

  /** `setup` is null when the run is NOTHING. */
  private watch([engine, opening]: Started, setup: Setup | null, otherScenario: boolean): void {
    const { settings, guide, refused } = opening;
    this.stalled.value = !setup;
    this.lab.watch(engine, opening, otherScenario);
    if (!setup) return;
    this.changeSetup({ sources: setup.sources, seed: setup.seed, settings, guide });
    this.notices.clear();
    if (refused.length) this.notices.say(`Left as the scenario has it: ${refused.join("; ")}.`);
  }

  private changeSetup(changes: Partial<Setup>): void {
    this.change({ ...this.project.value, setup: { ...this.setup.value, ...changes } });
  }

  private change(project: Project): Promise<void> {
    this.project.value = project;
    return this.shelf.keep(project);
  }
}
