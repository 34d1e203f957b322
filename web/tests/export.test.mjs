// What `ecotone export` writes, as Khronos's validator sees it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import validator from "gltf-validator";
import { ecotone, folder } from "./support.mjs";

const RUNS = {
  "meadow-cows": ["--set=size=4", "--set=first_visit=100 day", "--steps=250"],
  island: ["--steps=10"],
  flocking: ["--set=birds=0", "--steps=0"],
};

for (const [name, words] of Object.entries(RUNS))
  test(`the glTF of ${name} is valid`, async () => {
    const [snapshot, file] = [join(folder, `${name}.snapshot`), join(folder, `${name}.glb`)];
    ecotone("run", name, ...words, "--no-files", "--save", snapshot);
    const exported = async (...flags) => {
      ecotone("export", snapshot, "--to", file, "--force", ...flags);
      const bytes = readFileSync(file);
      const { issues } = await validator.validateBytes(new Uint8Array(bytes));
      assert.deepEqual(
        issues.messages.filter(({ severity }) => severity < 2),
        [],
      );
      return JSON.parse(bytes.subarray(20, 20 + bytes.readUInt32LE(12)));
    };
    const [instanced, plain] = [await exported(), await exported("--plain-nodes")];
    const copies = ({ extensions }) =>
      instanced.accessors[extensions.EXT_mesh_gpu_instancing.attributes.SCALE].count;
    assert.equal(plain.extensionsUsed, undefined);
    assert.deepEqual(
      plain.nodes.filter(({ children }) => children).map(({ children }) => children.length),
      instanced.nodes.slice(1).map(copies),
    );
  });
