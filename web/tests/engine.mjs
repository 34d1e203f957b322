// The lab's engine and the shipped scenarios, with no browser.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { build } from "./support.mjs";

const { Service } = await import(pathToFileURL(join(build, "lab-engine.mjs")));
const module = new WebAssembly.Module(readFileSync(join(build, "wasm/core.wasm")));
const scenarios = fileURLToPath(new URL("../../scenarios", import.meta.url));

export const shipped = new Map(
  ["", "library/"].flatMap((folder) =>
    readdirSync(join(scenarios, folder))
      .filter((name) => name.endsWith(".yaml"))
      .map((name) => [
        folder + name.slice(0, -".yaml".length),
        readFileSync(join(scenarios, folder, name)),
      ]),
  ),
);

export const engineOf = (checkpointBytes) => new Service(module, shipped, checkpointBytes);
