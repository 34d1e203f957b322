// A species' own glTF model: in the lab, in a shared page and in an export.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { decode } from "fast-png";
import validator from "gltf-validator";
import { riggedGlb } from "./rigged.mjs";
import {
  ecotone,
  flatBrowser,
  folder,
  labOf,
  native,
  solidBrowser,
  visit,
  write,
} from "./support.mjs";

const scenarioOf = (model, more = "") => `world: {size: 40 m, step: 0.1 s}
species:
  beast:
    body: {size: 3 m, model: ${model}}
    count: 1
    place: {point: [10, 20], heading: 0, speed: 0}
    brain:
      start: stroll
      graph:
        stroll: {steer: [{seek: [39, 20]}], timeout: 5 s, then: doze}
        doze: {speed: 0, pose: rest}
    motion: {max_speed: 1 m/s, max_acceleration: 5 m/s2}
${more}`;
const MODEL = "{file: beast.glb, clips: {rest: Lie down}}";

const [solid, browser] = [await solidBrowser(), await flatBrowser()];
write("beast.glb", riggedGlb());

/** From the side: the box of the pixels that have the model's texture, and the spread of its feet. */
async function silhouette(lab, gait = 0) {
  await lab.settle();
  await lab.page.evaluate((phase) => {
    const { gaze, tableau } = desk.stage;
    const { shown } = tableau.crowds[0];
    desk.stage.tracking = false;
    shown.gait[0] = phase;
    Object.assign(gaze, {
      x: shown.x[0],
      y: shown.y[0],
      lift: 1,
      dip: 0.02,
      distance: 9,
      bearing: Math.PI / 2,
    });
    desk.stage.redraw();
  }, gait);
  await lab.drawn();
  const { data, width, channels } = decode(await lab.page.locator("canvas.scene").screenshot());
  const coat = [];
  for (let i = 0; i < data.length; i += channels)
    if (Math.min(data[i], data[i + 2]) > 40 + 2 * data[i + 1])
      coat.push([(i / channels) % width, Math.floor(i / channels / width)]);
  const spread = (points, axis) =>
    Math.max(...points.map((point) => point[axis])) -
    Math.min(...points.map((point) => point[axis]));
  const [height, foot] = [spread(coat, 1), Math.max(...coat.map(([, y]) => y))];
  return {
    height,
    length: spread(coat, 0),
    feet: spread(
      coat.filter(([, y]) => y > foot - height / 5),
      0,
    ),
  };
}

test("a rigged model walks and rests, in the lab and in a page that was shared", async () => {
  const scenario = write("beast.yaml", scenarioOf(MODEL));
  const first = await visit(browser, labOf(scenario));
  await first.button("Share").click();
  const shared = await visit(solid, await first.download("Save as a page"));
  await first.close();
  const standing = await silhouette(shared);
  assert.ok(Math.abs(standing.height / standing.length - 0.8) < 0.1, JSON.stringify(standing));
  await shared.runTo(30);
  const [apart, together] = [await silhouette(shared, 0), await silhouette(shared, Math.PI)];
  assert.ok(apart.feet > 1.3 * standing.feet, JSON.stringify([apart, standing]));
  assert.ok(together.feet < 0.7 * standing.feet, JSON.stringify([together, standing]));
  assert.equal(
    await shared.runTo(90),
    native(write("plain.yaml", scenarioOf(MODEL).replace(`, model: ${MODEL}`, "")), "--steps=90")
      .hash,
  );
  const resting = await silhouette(shared);
  assert.ok(resting.height < 0.5 * standing.height, JSON.stringify([resting, standing]));
  await shared.close();
});

test("its export is valid, at the body's size, with the clip that each agent is in", async () => {
  const others = `  statue: {body: {model: beast.glb}, count: 3, active: false}
  goat: {body: sheep, count: 2, motion: {speed: 1 m/s}}`;
  write("herd.yaml", scenarioOf(MODEL, others));
  for (const [steps, clip, ...flags] of [
    [30, "beast_walk"],
    [90, "beast_rest", "--plain-nodes"],
  ]) {
    ecotone("run", "herd.yaml", `--steps=${steps}`, "--no-files", "--save", `${steps}.snapshot`);
    ecotone("export", `${steps}.snapshot`, "--to", `${steps}.glb`, ...flags);
    const bytes = readFileSync(join(folder, `${steps}.glb`));
    const { issues } = await validator.validateBytes(new Uint8Array(bytes));
    // Any skin that is placed in a scene has a parent.
    const faults = issues.messages.filter(
      ({ severity, code }) => severity < 2 && code !== "NODE_SKINNED_MESH_NON_ROOT",
    );
    assert.deepEqual(faults, []);
    const { nodes, skins, animations, images } = JSON.parse(
      bytes.subarray(20, 20 + bytes.readUInt32LE(12)),
    );
    const copiesOf = (species) =>
      nodes.find(({ name }) => name === species).children.map((i) => nodes[i]);
    const [beast] = copiesOf("beast");
    assert.ok(
      Math.abs(beast.scale[0] - 1.5) < 1e-6 && Math.abs(beast.rotation[1] - Math.SQRT1_2) < 1e-6,
    );
    assert.deepEqual(
      copiesOf("statue").map(({ scale }) => scale[0]),
      [1, 1, 1],
    );
    assert.deepEqual(
      [skins.length, images.length, animations.map(({ name }) => name)],
      [4, 2, [clip]],
    );
  }
});

const BAD = [
  [riggedGlb().subarray(0, 900), "is cut short or damaged"],
  [Buffer.from("solid cube\nendsolid cube\n"), "is not a binary glTF 2.0"],
  [Buffer.concat([riggedGlb(), Buffer.alloc(33 << 20)]), "is over the limit of 32 MB"],
  [
    riggedGlb(({ accessors }) => Object.assign(accessors[0], { count: 3e6 })),
    "has 3000000 vertices, and the limit is 100000",
  ],
  [
    riggedGlb(({ nodes }) => nodes.push(...Array(996).fill({}))),
    "has 1001 nodes, and the limit is 1000",
  ],
  [riggedGlb(({ images }) => images.splice(0, 1, { uri: "fur.png" })), "needs `fur.png`"],
  [
    riggedGlb((gltf) =>
      Object.assign(gltf, { extensionsRequired: ["KHR_draco_mesh_compression"] }),
    ),
    "is compressed with KHR_draco",
  ],
  [
    riggedGlb(({ nodes }) => Object.assign(nodes[4], { mesh: 7 })),
    "is damaged: it refers to a part that it lacks",
  ],
  [
    riggedGlb(({ nodes }) => Object.assign(nodes[2], { children: [0] })),
    "is damaged: its nodes make no tree",
  ],
  [riggedGlb(({ scenes }) => scenes[0].nodes.pop()), "has nothing to draw"],
  [riggedGlb(({ animations }) => animations.pop()), "has no clip `Lie down`"],
];

test("a broken or huge model gets the same clear message on the command line and in the lab", async () => {
  const scenario = write("bad.yaml", scenarioOf(MODEL.replace("beast", "bad")));
  const lab = await visit(browser, labOf("starter"));
  for (const [bytes, message] of BAD) {
    const model = write("bad.glb", bytes);
    assert.throws(
      () => ecotone("check", "bad.yaml"),
      ({ stderr }) => stderr.includes("bad.yaml:4:") && stderr.includes(`\`bad.glb\` ${message}`),
      message,
    );
    await lab.open(scenario, model);
    await lab.alert(message.replaceAll("`", ""));
  }
  await lab.close();
});
