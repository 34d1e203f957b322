// A compiled scenario.
import type { Core } from "./core";
import { Problem } from "./problem";
import type { Sources } from "./sources";
import type { ModelInfo, Settings } from "./types";
import { World } from "./world";

export function readSeed(seed: string): bigint {
  const value = /^\s*[-+]?\d+\s*$/.test(seed) ? BigInt(seed) : null;
  if (value === null || value < -(2n ** 63n) || value >= 2n ** 64n)
    throw new Problem(`a seed is a whole number that fits in 64 bits, and \`${seed}\` is not`);
  return value;
}

export class Model {
  readonly address: number;
  readonly info: ModelInfo;

  constructor(
    readonly core: Core,
    sources: Sources,
  ) {
    this.address = core.compile(sources);
    core.c.lab_describe_model(this.address);
    this.info = core.json();
    core.c.lab_describe_layers(this.address);
    this.info.layers = core.json();
    this.info.unreadFiles = core.unreadFiles();
  }

  destroy(): void {
    this.core.c.eco_model_destroy(this.address);
  }

  /** Reads such text as "35 m", and checks its unit and range. */
  readSetting(name: string, text: string): number {
    const { core } = this;
    const value = core.withTexts([name, text], (...texts) =>
      core.c.lab_read_setting(this.address, ...texts),
    );
    core.check(!Number.isNaN(value));
    return value;
  }

  /** Those that a species' expressions can use; or with no such species, those that all can. */
  names(species: string): string[] {
    this.core.c.lab_describe_names(
      this.address,
      this.info.species.findIndex(({ name }) => name === species),
    );
    return this.core.json();
  }

  restore(snapshot: Uint8Array): World {
    const { core } = this;
    const address = core.withBytes(snapshot, (bytes) =>
      core.c.eco_world_restore(this.address, bytes, snapshot.length, 0, core.error),
    );
    return new World(this, core.check(address));
  }

  start(seed: string, settings: Settings): World {
    const { core } = this;
    const given = new Map(settings);
    const values = core.doubles(
      this.info.parameters.map(({ name, value }) => given.get(name) ?? value),
    );
    return new World(this, core.check(core.c.lab_create(this.address, readSeed(seed), values)));
  }
}
