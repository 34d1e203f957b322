// Times the lab's engine on a shipped scenario, and prints what `ecotone run --json` would of it.
// Usage: node bench.mjs BUILD SCENARIO STEPS [NAME=NUMBER]...
import { readdirSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";

const [build, scenario, steps, ...words] = process.argv.slice(2);
const { Core, Model } = await import(pathToFileURL(resolve(build, "lab-engine.mjs")));
const folder = new URL("../scenarios/", import.meta.url);
const shipped = new Map(
  readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(".yaml"))
    .map((name) => [name.replace(/\.yaml$/, ""), readFileSync(new URL(name, folder))]),
);
const core = new Core(
  new WebAssembly.Module(readFileSync(resolve(build, "wasm/core.wasm"))),
  shipped,
);
const model = new Model(core, { scenario, files: new Map() });
const settings = words.map((word) => word.split("=")).map(([name, value]) => [name, Number(value)]);

const began = performance.now();
const world = model.start("1", settings);
for (let step = 0; step < Number(steps); step++) world.step();
const seconds = (performance.now() - began) / 1000;
console.log(
  JSON.stringify({ seconds, agent_steps: world.about().agent_steps, hash: world.hash() }),
);
