// Worlds that are built with the pointer and form fields alone.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { flatBrowser, labOf, native, visit, write } from "./support.mjs";

const browser = await flatBrowser();

const page = labOf("starter");
const picture = write(
  "shop.png",
  readFileSync(new URL("../../docs/plans/shop.png", import.meta.url)),
);

/** Each action waits until the text has changed, and the forms show that. */
async function builder(fresh = true) {
  const lab = await visit(browser, page);
  const panel = lab.page.getByRole("tabpanel");
  const field = (name) => panel.getByLabel(name, { exact: true });
  const press = (name) => panel.getByRole("button", { name, exact: true }).click();
  const text = () => lab.page.evaluate(() => desk.sheets.view.state.doc.toString());
  const formsAreCurrent = async () => {
    await lab.page.evaluate(() => desk.builder.queue);
    await lab.until(() => desk.builder.read.value?.draft === desk.workspace.project.value.draft);
  };
  const editing = async (action) => {
    const before = await text();
    await action();
    await lab.until((old) => desk.sheets.view.state.doc.toString() !== old, before);
    await formsAreCurrent();
  };
  const pixelOf = async ([x, y]) => {
    const box = await lab.page.locator(".picture").boundingBox();
    const at = await lab.page.evaluate(
      ([east, north]) => desk.stage.view.project(east, north),
      [x, y],
    );
    return [box.x + at.x, box.y + at.y];
  };
  const drag = async (from, ...way) => {
    await lab.page.mouse.move(...from);
    await lab.page.mouse.down();
    for (const to of way) await lab.page.mouse.move(...to);
    await lab.page.mouse.up();
  };
  const user = {
    lab,
    press,
    field,
    text,
    editing,
    back: (name) => press(`‹ ${name}`),
    more: (key) => field("Add a key").selectOption(key),
    kind: (key) => field("Kind").selectOption(key),
    pick: (name, option) => editing(() => field(name).selectOption(option)),
    async fill(values) {
      for (const [name, typed] of Object.entries(values)) {
        await formsAreCurrent();
        if (!(await field(name).count())) await user.more(name.replaceAll(" ", "_"));
        await editing(() =>
          field(name)
            .fill(typed)
            .then(() => field(name).press("Enter")),
        );
      }
    },
    async add(what, name) {
      await field(`New ${what}`).fill(name);
      await press(`Add ${what}`);
      await panel.getByRole("heading", { name, exact: true, level: 2 }).waitFor();
      await formsAreCurrent();
    },
    running: () =>
      lab.until(
        () =>
          !desk.workspace.stalled.value &&
          desk.workspace.setup.value.sources === desk.workspace.project.value.draft,
      ),
    async draw(pencil, ...way) {
      await user.running();
      if (pencil) await field("Draw").selectOption(pencil);
      await lab.page.locator(".board").waitFor();
      await lab.drawn();
      await editing(async () => drag(...(await Promise.all(way.map(pixelOf)))));
    },
    async join(from, to) {
      const middle = async (selector) => {
        await panel.locator(selector).scrollIntoViewIfNeeded();
        const { x, y, width, height } = await panel.locator(selector).boundingBox();
        return [x + width / 2, y + height / 2];
      };
      await editing(async () =>
        drag(await middle(`circle[data-state=${from}]`), await middle(`rect[data-state=${to}]`)),
      );
      await panel.getByRole("heading", { name: from, exact: true }).waitFor();
    },
    /** Gives the text, and what the command line makes of it. */
    async finish(steps) {
      await user.running();
      if (process.env.ECOTONE_PICTURES)
        await lab.page.screenshot({ path: `${process.env.ECOTONE_PICTURES}/build-${steps}.png` });
      const saved = await lab.download("Save");
      const result = native(saved, `--steps=${steps}`);
      assert.equal(await lab.runTo(steps), result.hash);
      await lab.close();
      return [readFileSync(saved, "utf8"), result];
    },
  };
  await lab.tab("Build");
  await field("title").waitFor();
  if (fresh) await editing(() => press("New world"));
  return user;
}

test("grazers, and a hunter with a brain of three states", async () => {
  const user = await builder();
  const { press, back, fill, add, kind, more } = user;
  await add("species", "grazer");
  await fill({ count: "40" });
  await user.editing(() => press("Make a slider of count"));
  await user.pick("body", "sheep");
  await press("motion");
  await fill({ speed: "0.5 m/s", noise: "20 deg" });
  await user.draw("where grazer starts (circle)", [30, 60], [50, 60]);

  await back("scenario");
  await add("species", "hunter");
  await fill({ count: "2" });
  await press("motion");
  await fill({ "max speed": "3 m/s" });
  await back("hunter");
  await add("sense", "prey");
  await kind("see");
  await user.field("see").fill("gr");
  await user.lab.page.locator("datalist option[value=grazer]").waitFor({ state: "attached" });
  await fill({ see: "grazer", range: "30 m" });
  await back("hunter");
  await press("Add act");
  await kind("kill");
  await fill({ kill: "grazer", within: "1 m" });
  await back("hunter");
  await more("brain");
  await kind("graph");
  for (const state of ["roam", "chase", "rest"]) {
    await add("state", state);
    await back("brain");
  }
  await fill({ start: "roam" });
  await user.join("chase", "rest");
  await more("steer");
  await press("Add steering rule");
  await kind("pursue");
  await fill({ pursue: "prey" });
  await user.join("rest", "roam");
  await fill({ speed: "0" });
  await user.field("Kind of arrow").selectOption("true");
  await user.join("roam", "chase");
  await user.field("chase").fill("prey.c");
  await user.lab.page.locator('datalist option[value="prey.count"]').waitFor({ state: "attached" });
  await fill({ chase: "prey.count > 0" });
  await more("steer");
  await press("Add steering rule");
  await kind("wander");
  await fill({ wander: "10 s" });
  await user.running();
  await user.lab.page.evaluate(() => desk.stage.browse(1, 1));
  await user.lab.page.locator(".graph .lit", { hasText: "roam" }).waitFor();

  const [text, { events }] = await user.finish(600);
  assert.ok(events.kill > 0);
  assert.equal(
    text,
    `title: My world
world: {size: 100 m, step: 0.2 s, duration: 5 min}

species:
  grazer:
    count: grazer_count
    body: sheep
    motion: {speed: 0.5 m/s, noise: 20 deg}
    place: {circle: 20 m, centre: [30 m, 60 m]}

  hunter:
    count: 2
    motion: {max_speed: 3 m/s}
    senses:
      prey: {see: grazer, range: 30 m}
    acts:
      - {kill: grazer, within: 1 m}
    brain:
      graph:
        roam:
          next:
            - {chase: prey.count > 0}
          steer:
            - {wander: 10 s}
        chase:
          timeout: 10 s
          then: rest
          steer:
            - {pursue: prey}
        rest: {timeout: 10 s, then: roam, speed: 0}
      start: roam

params:
  grazer_count: {value: 40, range: [0, 160], whole: true}
`,
  );
});

test("a maze with a mouse from the library, whose walls are moved, resized and deleted", async () => {
  const user = await builder();
  await user.press("world");
  await user.fill({ size: "1 m" });
  await user.back("scenario");
  await user.pick("From the library", "library/mouse-10");
  await user.draw("arena's obstruction (box)", [0.2, 0.2], [0.25, 0.8]);
  await user.draw("", [0.5, 0.1], [0.55, 0.6]);
  await user.draw("", [0.7, 0.7], [0.9, 0.75]);
  await user.draw("wall", [0.7, 0.2], [0.7, 0.5]);
  await user.draw("move, resize or delete", [0.5, 0.3], [0.45, 0.5]);
  await user.draw("", [0.5, 0.8], [0.5, 0.9]);
  await user.draw("", [0.8, 0.7], [0.8, 0.6]);
  await user.editing(() => user.lab.button("Delete it").click());

  await user.press("mouse");
  await user.press("body");
  await user.fill({ size: "8 cm" });
  const [text, { populations }] = await user.finish(500);
  assert.equal(populations.mouse, 1);
  assert.equal(
    text,
    `title: My world
world: {size: 1 m, step: 0.2 s, duration: 5 min}

species:
  mouse:
    like: library/mouse-10
    body: {size: 8 cm}

arena:
  obstructions:
    - {box: [0.05 m, 0.6 m], centre: [0.225 m, 0.5 m]}
    - {box: [0.05 m, 0.6 m], centre: [0.475 m, 0.6 m]}

walls:
  - {along: [[0.7 m, 0.2 m], [0.7 m, 0.5 m]]}
`,
  );
});

test("a room with traps", async () => {
  const user = await builder();
  await user.press("world");
  await user.fill({ size: "10 m, 8 m" });
  await user.back("scenario");
  await user.add("species", "rat");
  await user.fill({ count: "30" });
  await user.press("motion");
  await user.fill({ speed: "0.5 m/s", noise: "30 deg" });
  await user.back("scenario");
  await user.more("devices");
  await user.add("device", "snap");
  await user.kind("trap");
  await user.fill({ trap: "0.8", reach: "0.3 m" });
  await user.draw("building: wall", [6, 0], [6.2, 5]);
  await user.draw("building: rack", [2, 3], [4, 4]);
  await user.draw("device: snap", [1, 1]);
  await user.draw("", [8, 6]);
  const [text, { populations }] = await user.finish(1000);
  assert.equal(populations.rat, 28);
  assert.equal(
    text,
    `title: My world
world: {size: [10 m, 8 m], step: 0.2 s, duration: 5 min}

species:
  rat:
    count: 30
    motion: {speed: 0.5 m/s, noise: 30 deg}

devices:
  snap:
    trap: 0.8
    reach: 0.3 m
    place:
      - {list: [[1 m, 1 m], [8 m, 6 m]]}

building:
  shapes:
    - {wall: [[6 m, 0 m], [6.2 m, 5 m]]}
    - {rack: [[2 m, 3 m], [4 m, 4 m]]}
`,
  );
});

test("hills, ponds and a painted layer are drawn over a picture, and go with their zones", async () => {
  const user = await builder();
  const { lab } = user;
  await user.pick("From the library", "library/boid");
  await user.draw("hill", [30, 30], [40, 30]);
  await user.draw("pond", [70, 70], [80, 70]);
  await user.draw("hill", [70, 20], [75, 20]);
  await user.editing(() => lab.page.locator(".board-help input").setInputFiles(picture));
  assert.ok(
    await lab.page.locator(".board image").evaluate((image) => image.decode().then(() => true)),
  );
  await user.draw("paint layer 1", [10, 60], [30, 60], [30, 90], [10, 90]);
  await user.draw("", [50, 40], [60, 40], [60, 50]);
  await user.draw("move, resize or delete", [40, 30], [45, 30]);
  await user.editing(() => lab.button("Delete it").click());
  await user.draw("", [55, 40], [55, 35]);
  await user.editing(() => lab.button("Delete it").click());
  await user.running();
  const text = await lab.typed();
  assert.match(
    text,
    /height: "?- 2 m \* exp\(-\(pond_1.distance \/ 10 m\) \^ 2\) \+ 2.5 m \* exp\(-\(hill_2.distance/,
  );
  assert.match(text, /layer_1: \{formula: layer_1_patch_1.inside\}/);
  assert.doesNotMatch(text, /hill_1|patch_2/);
  assert.ok(await lab.page.evaluate(() => desk.stage.tableau.relief.hasWater));
  assert.equal(await lab.runTo(20), native(write("drawn.yaml", text), "--steps=20").hash);
  await lab.close();
});

test("a picture takes its scale from two points, and a room traced over it takes a name", async () => {
  const user = await builder();
  const { lab } = user;
  await user.pick("From the library", "library/boid");
  await user.running();
  await user.field("Draw").selectOption("wall");
  await user.editing(() => lab.page.locator(".board-help input").setInputFiles(picture));
  const width = () => lab.page.evaluate(() => desk.lab.opening.value.frame.about.width);
  const answering = async (pencil, question, answer, ...way) => {
    await user.running();
    await user.field("Draw").selectOption(pencil);
    await lab.page.getByLabel(question, { exact: true }).fill(answer);
    await user.draw("", ...way);
    await user.running();
  };
  await lab.until(() => desk.lab.opening.value.drawings.length);
  await answering("scale of a drawing", "True length", "11 m", [25, 30], [75, 30]);
  assert.ok(Math.abs((await width()) - 22) < 0.3, `${await width()} m`);
  await user.draw("building: wall line", [11, 4], [11, 9]);
  await answering("building: name a room", "Name", "Flour store", [6, 6]);
  assert.match(await lab.typed(), /apart: 11 m.*wall_line: .*Flour store: \[6 m, 6 m\]/s);
  await lab.close();
});

test("a gesture shows in the Editor, and its undo gives back the same bytes, in every shipped scenario", async () => {
  const user = await builder(false);
  const { lab, text } = user;
  await lab.stopDrawing();
  for (const name of await lab.field("Scenario").locator("option").allTextContents()) {
    await lab.field("Scenario").selectOption(name);
    await lab.until((to) => desk.workspace.project.value.given.sources.scenario === to, name);
    const shipped = readFileSync(new URL(`../../scenarios/${name}.yaml`, import.meta.url), "utf8");
    await user.fill({ title: "Mine: #1" });
    assert.equal(await text(), shipped.replace(/^title: .*/m, 'title: "Mine: #1"'), name);
    await user.editing(() => user.press("Undo"));
    assert.equal(await text(), shipped, name);
  }
  await lab.close();
});

test("a gesture starts no run of the scenario that is opened after it", async () => {
  const { lab } = await builder(false);
  const undisturbed = await lab.page.evaluate(async () => {
    const { builder, lab, opener, shelf, workspace } = desk;
    const check = workspace.check.bind(workspace);
    const opened = opener.choose(shelf.offered.value.get("hunt")).then(() => lab.opening.value);
    workspace.check = (sources) => opened.then(() => check(sources)); // a slow check
    await builder.run();
    return lab.opening.value === (await opened);
  });
  assert.ok(undisturbed);
  await lab.close();
});
