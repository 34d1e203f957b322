// Watching a run, and meddling with it.
import assert from "node:assert/strict";
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import {
  flatBrowser,
  folder,
  labOf,
  native,
  solidBrowser,
  visit,
  windows,
  write,
} from "./support.mjs";

const [solid, browser] = [await solidBrowser(), await flatBrowser()];

const page = labOf();

const MEADOW = `
params:
  pace: {value: 1 m/s, range: [0, 4]}
  herd: {value: 12, range: [0, 100], whole: true}
world: {size: 80 m, step: 0.2 s}
species:
  sheep:
    body: sheep
    count: herd
    place: {circle: 10 m}
    senses: {people: {see: walker, range: 60 m, angle: 360 deg}}
    drives: {fear: {jump_to: 1, when: people.count > 0, half_life: 5 s}}
    brain:
      start: roam
      graph:
        roam: {timeout: 1 h, then: [eat, doze]}
        eat: {timeout: 1 s, then: roam}
        doze: {timeout: 1 s, then: roam}
    steer: [{wander: 5 s}]
    motion: {speed: pace}
  walker: {body: person, motion: {max_speed: 5 m/s}}
measures: {fear: "mean(sheep, fear)"}
`;
const meadowFile = write("meadow.yaml", MEADOW);
const meadow = labOf(meadowFile);

/** In the page: how many pixels of the "map" or the "scene" change when the animals are taken away. */
function animalPixels(view) {
  const { stage } = desk;
  const canvas = document.querySelector(`canvas.${view}`);
  const picture = () => {
    stage.draw(); // WebGL keeps its picture only until that is shown
    const pen = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
    pen.drawImage(canvas, 0, 0);
    return pen.getImageData(0, 0, canvas.width, canvas.height).data;
  };
  while (stage.tableau.pass(1));
  stage.draw();
  stage.flatten(view === "map");
  const all = picture();
  const { crowds } = stage.tableau;
  for (const { species, shown } of crowds)
    if (species.moves || species.plant || crowds.length === 1) shown.x.fill(1e9);
  const without = picture();
  stage.flatten(true);
  return all.filter((value, i) => Math.abs(value - without[i]) > 20).length / 3;
}

test("the page is under 4 MB", () => assert.ok(statSync(page).size < 4e6));

test("every shipped scenario gives the native hash, and each family of them draws its animals", async (t) => {
  const lab = await visit(solid, page, {
    viewport: { width: 920, height: 600 },
    deviceScaleFactor: 1,
  });
  const names = await lab.field("Scenario").locator("option").allTextContents();
  assert.deepEqual(
    names.toSorted(),
    Object.keys(windows)
      .filter((name) => !name.includes("/"))
      .toSorted(),
  );
  await lab.button("Map").click();
  await lab.stopDrawing();
  for (const name of names)
    await t.test(name, async () => {
      const { steps, set = {} } = windows[name];
      const settings = Object.entries(set);
      const hash = `#scenario=${name}&seed=7${settings.map(([key, value]) => `&set.${key}=${Number.parseFloat(value)}`).join("")}`;
      await lab.restarting(() => lab.page.evaluate((to) => location.assign(to), hash));
      const expected = native(
        name,
        "--seed=7",
        `--steps=${steps}`,
        ...settings.map(([key, value]) => `--set=${key}=${value}`),
      );
      assert.equal(await lab.runTo(steps), expected.hash);
      const sameBodies = /^(mouse-(?!maze)|meadow-(?!cows))/.test(name);
      if (sameBodies) await lab.page.evaluate(() => desk.stage.draw());
      else assert.ok((await lab.page.evaluate(animalPixels, "scene")) > 10);
    });
  await lab.close();
});

test("without WebGL, the map is shown", async () => {
  const lab = await visit(browser, meadow, { deviceScaleFactor: 1 });
  assert.ok(await lab.button("3D").isDisabled());
  assert.ok(await lab.page.locator("canvas.map").isVisible());
  assert.ok((await lab.page.evaluate(animalPixels, "map")) > 100);
  await lab.close();
});

test("a slider changes the outcome, and a reset keeps the seed", async () => {
  const lab = await visit(browser, meadow);
  const usual = await lab.runTo(50);
  await lab.restarting(() => lab.button("Reset").click());
  assert.equal(await lab.runTo(50), usual);

  await lab.restarting(() => lab.button("Reset").click());
  await lab.tab("Sliders");
  await lab.restarting(() => lab.field("pace").fill("3"));
  const faster = await lab.runTo(50);
  assert.notEqual(faster, usual);
  assert.equal(faster, native(meadowFile, "--steps=50", "--set=pace=3").hash);

  await lab.restarting(() => lab.button("New seed").click());
  assert.notEqual(await lab.runTo(50), faster);
  await lab.tab("Sliders");
  await lab.enter("pace value", "9 m/s");
  await lab.alert(/pace.*4/);
  await lab.close();
});

test("sliders, drops and a walk replay to the same hash", async () => {
  const lab = await visit(browser, meadow);
  await lab.restarting(() => lab.field("Drop in").selectOption("boulder"));
  await lab.until(() => desk.stage.dropping.value !== null);
  await lab.runTo(10);
  const drop = async (x, logged) => {
    await lab.page.locator(".picture").click({ position: { x, y: 260 } });
    await lab.until((count) => desk.lab.log.value.length === count, logged);
  };
  await drop(420, 1);
  await lab.field("Drop in").selectOption({ label: "Drop: sheep" });
  await drop(560, 2);
  await lab.tab("Sliders");
  await lab.enter("pace value", "2");
  await lab.until(() => desk.lab.log.value.length === 3);
  assert.equal(await lab.steps(), 10);

  await lab.button("Walk").click();
  await lab.button("Pause").waitFor();
  await lab.page.keyboard.down("ArrowUp");
  await lab.until(() => desk.lab.frame.value.populations[1].speed[0] > 1);
  await lab.until(() => desk.lab.samples.value.at(-1).measures[0] > 0.5); // the walker is noticed
  await lab.page.keyboard.up("ArrowUp");
  await lab.page.keyboard.press("Escape");
  await lab.button("Pause").click();
  const hash = await lab.runTo((await lab.steps()) + 50);
  const replayed = native("--replay", await lab.download("Download the replay"));
  assert.equal(replayed.hash, hash);
  assert.deepEqual(replayed.populations, { sheep: 13, walker: 0, boulder: 1 });
  assert.ok(replayed.measures.fear > 0);
  await lab.close();
});

test("a click shows why an animal does what it does", async () => {
  const lab = await visit(solid, meadow, { hash: "#scenario=island" });
  await lab.runTo(3);
  await lab.settle();
  await lab.drawn();
  const position = await lab.page.evaluate(() => {
    const { x, y } = desk.stage.tableau.crowds[0].shown;
    return desk.stage.scene.project(x[0], y[0], 0.8);
  });
  await lab.page.locator(".picture").click({ position });
  await lab.page.locator(".state.lit").waitFor();
  const panel = await lab.page.getByRole("tabpanel").innerText();
  for (const expected of [
    /yernt \d+/,
    /stamina/,
    /herd\s+\d+; it heeds one/,
    /cohere herd/,
    /when urgency > alarm/,
  ])
    assert.match(panel, expected);
  const odds = (await lab.page.locator(".state").allTextContents()).map((text) =>
    Number(text.match(/(\d+)%/)?.[1] ?? 0),
  );
  assert.ok(Math.abs(odds.reduce((a, b) => a + b) - 100) <= 1);
  await lab.close();
});

test("the danger button sends a mouse home, by a route that is drawn", async () => {
  const lab = await visit(browser, meadow, { hash: "#scenario=mouse-h-box" });
  await lab.runTo(6000);
  await lab.button("Danger!").click();
  await lab.until(() => desk.lab.log.value.length);
  await lab.runTo(6500);
  const labels = await lab.page.evaluate(() =>
    desk.lab.frame.value.overlays.flatMap(({ kinds }) => kinds.map(({ label }) => label)),
  );
  assert.deepEqual(labels.sort(), [
    "latest route home",
    "nest",
    "scent",
    "travel line",
    "waypoint",
  ]);
  const { events } = native("--replay", await lab.download("Download the replay"));
  assert.deepEqual([events.danger, events.home], [1, 1]);
  await lab.close();
});

test("a chosen lynx shows its family and its territory", async () => {
  const lab = await visit(browser, meadow, { hash: "#scenario=lynx" });
  await lab.runTo(200);
  native("lynx", "--steps=200");
  const pedigree = readFileSync(join(folder, "native", "pedigree.csv"), "utf8")
    .trim()
    .split("\n");
  const [kitten, mother, father] = pedigree.at(-1).split(",").slice(3).map(Number);
  for (const [id, expected] of [
    [mother, "mum,territory"],
    [kitten, "mum"],
    [father, "male's territory"],
  ]) {
    await lab.page.evaluate((id) => desk.lab.select({ species: 0, id }), id);
    await lab.until(
      (expected) =>
        desk.lab.frame.value.overlays
          .flatMap(({ kinds }) => kinds.map(({ label }) => label))
          .filter((label) => /mum|territory/.test(label))
          .sort()
          .join() === expected,
      expected,
    );
  }
  await lab.close();
});

test("the Why panel has what an animal remembers and learns, and the map its places and calls", async () => {
  const scenario = `
species:
  jay:
    count: 1
    motion: {speed: 1 m/s}
    senses: {caches: {remember: time < 3 s, same_within: 0.5 m, value: 7}}
    learns: {luck: {expect: 1, every: 1 s, learning: 0.5}}
    calls: {screech: {every: 1 s, range: 9 m}}`;
  const lab = await visit(browser, labOf(write("jay.yaml", scenario)));
  await lab.page.evaluate(() => desk.lab.select({ species: 0, id: 0 }));
  await lab.tab("Why");
  for (let step = 1; step <= 4; step++) {
    await lab.button("Step").click();
    await lab.until((steps) => desk.lab.frame.value.about.steps === steps, step);
    await lab.drawn();
  }
  const rows = (name) => lab.page.getByRole("table", { name }).getByRole("row").allInnerTexts();
  assert.match((await rows("What it has learnt"))[0], /luck\s+0.94, from 0$/);
  const memories = await rows("What it remembers");
  assert.equal(memories.length, 3);
  assert.match(memories[0], /caches, 2 m off\s+7\s+2 s ago/);
  const labels = await lab.page.evaluate(() =>
    desk.lab.frame.value.overlays.flatMap(({ kinds }) => kinds.map(({ label }) => label)),
  );
  assert.deepEqual(labels.sort(), ["caches", "screech"]);
  await lab.close();
});

test("plants fast-forward by a year, to the native hash", async () => {
  const lab = await visit(browser, page, { hash: "#scenario=meadow&seed=3&set.size=2" });
  await lab.button("+ 1 year").click();
  await lab.until(() => desk.lab.frame.value.about.steps === 730);
  assert.equal(
    await lab.runTo(731),
    native("meadow", "--seed=3", "--set=size=2", "--steps=731").hash,
  );
  await lab.close();
});
