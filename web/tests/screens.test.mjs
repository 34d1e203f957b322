// Phones and tablets, fingers and keys.
import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { flatBrowser, GOATS, labOf, native, solidBrowser, visit, write } from "./support.mjs";

const [solid, flat] = [await solidBrowser(), await flatBrowser()];

const page = labOf("island");
const touch = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });
const tabsOf = (lab) => lab.page.getByRole("tab").allTextContents();

/** In the page: the controls that are too small for a finger, or that something else lies over. */
function untouchable(within) {
  return [
    ...document
      .querySelector(within)
      .querySelectorAll("button, select, summary, textarea, input, a"),
  ]
    .filter((control) => control.checkVisibility() && !control.disabled)
    .flatMap((control) => {
      const target = control.closest("label") ?? control;
      target.scrollIntoView({ block: "center", inline: "center" });
      const { x, y, width, height } = target.getBoundingClientRect();
      const hit = document.elementFromPoint(x + width / 2, y + height / 2);
      const fits = x >= 0 && x + width <= innerWidth && Math.min(width, height) >= 39.5;
      return fits && target.contains(hit)
        ? []
        : `${control.outerHTML.slice(0, 90)} ${width} x ${height}`;
    });
}

/** In the page: the picture's share of the screen, and what lies over the middle third of it. */
function pictureNow() {
  const { x, y, width, height } = document.querySelector(".picture").getBoundingClientRect();
  const over = [
    ...document.querySelectorAll(".tools > *, .foot p, .legend, .walking, .menu, .clock"),
  ]
    .filter((some) => some.checkVisibility())
    .filter((some) => {
      const { left, right, top, bottom } = some.getBoundingClientRect();
      return (
        left < x + (2 * width) / 3 &&
        right > x + width / 3 &&
        top < y + (2 * height) / 3 &&
        bottom > y + height / 3
      );
    });
  const spill =
    document.documentElement.scrollWidth > innerWidth ||
    document.documentElement.scrollHeight > innerHeight;
  return {
    share: (width * height) / (innerWidth * innerHeight),
    over: over.map(({ className }) => className),
    spill,
  };
}

for (const [width, height] of [
  [390, 720],
  [768, 1024],
  [1024, 768],
  [844, 390],
])
  test(`at ${width} x ${height} the picture has half the screen and a clear middle, and every control can be touched`, async (t) => {
    const lab = await visit(flat, page, touch(width, height));
    const look = async (what, within = ".desk") => {
      await lab.drawn();
      const { share, over, spill } = await lab.page.evaluate(pictureNow);
      assert.ok(!spill, what);
      assert.deepEqual(await lab.page.evaluate(untouchable, within), [], what);
      if (/Editor|Notebook/.test(what) || (what === "Build" && width > height)) return;
      assert.ok(share >= 0.5, `${what}: ${share}`);
      assert.deepEqual(over, [], what);
      return share;
    };
    const opening = await look("the opening");
    await lab.tab("Guide");
    await lab.field("Who guides").selectOption("hunter");
    await lab.button("Play").tap();
    await lab.page.locator(".caption").waitFor();
    await lab.button("Pause").tap();
    t.diagnostic(
      `${opening.toFixed(2)} of the screen, and ${(await look("a caption")).toFixed(2)} beside a panel`,
    );
    await lab.tab("Notebook");
    await lab.button("New inquiry").tap();
    for (const tab of await tabsOf(lab)) {
      await lab.tab(tab);
      if (tab === "Why") await lab.field("Species").selectOption("0");
      await look(tab);
      if (tab === "Editor")
        assert.ok((await lab.page.locator(".sheet").boundingBox()).height > 0.45 * height);
    }
    await lab.tab("Sliders");
    await lab.enter("prey speed value", "999");
    await lab.alert("must be");
    await look("a complaint");
    await lab.button("Walk").tap();
    await lab.button("Pause").tap();
    await look("a walk");
    await lab.page.locator(".layers summary").tap();
    assert.deepEqual(await lab.page.evaluate(untouchable, ".layers"), []);
    await lab.button("Share").tap();
    assert.deepEqual(await lab.page.evaluate(untouchable, "dialog"), []);
    await lab.close();
  });

const PAIR = write(
  "pair.yaml",
  "world: {size: 40 m}\nspecies: {deer: {body: deer, place: {list: [{at: [20, 20], heading: 0}, {at: [5, 5]}]}, motion: {speed: 0}}}",
);

test("a pinch or a stray tap does not end Follow, and any part of an animal chooses it", async () => {
  const lab = await visit(solid, labOf(PAIR), touch(390, 720));
  const fingers = await lab.page.context().newCDPSession(lab.page);
  const put = (type, ...places) =>
    fingers.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: places.map(([x, y], id) => ({ x, y, id })),
    });
  const state = () =>
    lab.page.evaluate(() => [
      desk.stage.following.value,
      desk.lab.selected.value?.id,
      desk.stage.gaze.distance,
    ]);
  await lab.button("Follow").tap();
  for (const view of ["Map", "3D"]) {
    await lab.button(view).tap();
    const [, , distance] = await state();
    await put("touchStart", [150, 200]);
    await put("touchMove", [135, 205]);
    await put("touchStart", [135, 205], [230, 250]);
    await put("touchMove", [60, 200], [240, 330]);
    await put("touchEnd");
    await lab.page.touchscreen.tap(20, 300);
    await lab.drawn();
    const [following, id, nearer] = await state();
    assert.deepEqual([following, id, nearer < distance], [true, 0, true], view);
  }

  await lab.button("Follow").tap();
  await lab.page.evaluate(() =>
    Object.assign(desk.stage.gaze, { distance: 3.2, dip: 0.1, bearing: Math.PI / 2 }),
  );
  for (const [part, ahead, up] of [
    ["head", 0.8, 1.45],
    ["hind hoof", -0.5, 0.05],
    ["rump", -0.6, 1],
  ]) {
    await lab.page.evaluate(() => desk.lab.select(null));
    await lab.settle();
    const position = await lab.page.evaluate(
      ([x, lift]) => desk.stage.view.project(20 + x, 20, lift),
      [ahead, up],
    );
    await lab.page.locator(".picture").tap({ position });
    assert.equal((await state())[1], 0, part);
  }
  await lab.close();
});

test("the opening view has hunters and prey in sight, and keeps up with them", async () => {
  const lab = await visit(solid, labOf("valley"), { ...touch(390, 720), deviceScaleFactor: 0.25 });
  const inSight = (name) =>
    lab.page.evaluate((name) => {
      const { tableau, view, element } = desk.stage;
      const { shown, look } = tableau.crowds.find(({ species }) => species.name === name);
      const pixels = Array.from(shown.x, (x, row) => view.project(x, shown.y[row], look.altitude));
      const seen = pixels.filter(
        (at) =>
          at &&
          at.x > 0 &&
          at.x < element.clientWidth &&
          at.y > 50 &&
          at.y < element.clientHeight - 50,
      );
      return seen.length / pixels.length;
    }, name);
  await lab.settle();
  assert.ok((await inSight("wolf")) === 1 && (await inSight("deer")) > 0.9);

  await lab.choose("hunt");
  await lab.button("Skip to then").tap();
  await lab.until(() => desk.lab.frame.value.about.time === 1000);
  await lab.page.evaluate(() => desk.player.runTo(1200));
  await lab.until(() => desk.lab.frame.value.about.time === 1200);
  await lab.settle();
  await lab.page.evaluate(() => desk.stage.gaze.track(desk.stage.tableau, 60));
  await lab.settle();
  assert.ok((await inSight("predator")) === 1 && (await inSight("prey")) > 0.6);
  await lab.close();
});

test("axe finds nothing serious in any panel, on a laptop or a phone", async () => {
  for (const screen of [{}, touch(390, 720)]) {
    const lab = await visit(flat, page, screen);
    await lab.page.evaluate(axe.source);
    const audit = async (what) => {
      const { violations } = await lab.page.evaluate(() =>
        axe.run({ resultTypes: ["violations"] }),
      );
      const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
      assert.deepEqual(
        serious.map(({ id, nodes }) => `${id}: ${nodes[0].html.slice(0, 120)}`),
        [],
        what,
      );
    };
    await lab.tab("Notebook");
    await lab.button("New inquiry").click();
    for (const tab of await tabsOf(lab)) {
      await lab.tab(tab);
      if (tab === "Why")
        await lab
          .field("Species")
          .selectOption("0")
          .then(() => lab.page.locator(".lit").waitFor());
      await audit(tab);
    }
    await lab.enter("Seed", "x");
    await lab.page.locator(".layers summary").click();
    await audit("Layers and a complaint");
    await lab.button("Share").click();
    await audit("Share");
    await lab.close();
  }
});

test("the main jobs can be done with the keyboard alone", async () => {
  const file = write("goats.yaml", GOATS);
  const lab = await visit(flat, labOf(file));
  const { keyboard } = lab.page;
  const reach = async (control) => {
    await control.waitFor();
    for (
      let presses = 0;
      !(await control.evaluate((it) => it === document.activeElement));
      presses++
    ) {
      assert.ok(presses < 60, `Tab never reaches ${control}`);
      await keyboard.press("Tab");
    }
  };
  const press = (control, key = "Enter") => reach(control).then(() => keyboard.press(key));
  const tab = (name) => press(lab.page.getByRole("tab", { name }));

  await lab.restarting(() => press(lab.field("pace"), "ArrowRight"));
  await lab.restarting(() => keyboard.press("ArrowRight"));
  await tab("Editor");
  await press(lab.field("The scenario's text"), "Control+End");
  await keyboard.insertText("    steer: {wander: 5 s}");
  await lab.restarting(() => keyboard.press("Control+Enter"));
  await press(lab.button("Step"));
  await lab.until(() => desk.lab.frame.value.about.steps === 1);
  const edited = write("edited.yaml", `${GOATS}    steer: {wander: 5 s}`);
  assert.equal(
    await lab.page.evaluate(() => desk.lab.frame.value.hash),
    native(edited, "--steps=1", "--set=pace=1.2").hash,
  );

  await tab("Why");
  await press(lab.field("Species"), "ArrowDown");
  await lab.page.getByRole("heading", { name: /goat 0/ }).waitFor();
  await tab("Notebook");
  await press(lab.button("New inquiry"));
  await reach(lab.page.getByLabel("Prediction"));
  await keyboard.type("No change");
  await press(lab.button("Run the repeats"));
  await lab.until(() => document.activeElement.id.startsWith("conclusion"));
  await Promise.all([lab.page.waitForEvent("download"), press(lab.button("Download to hand in"))]);
  await press(lab.button("Share"));
  await press(lab.button("Copy the link"));
  await lab.said(/link is (copied|selected)/);
  await keyboard.press("Escape");
  await lab.restarting(() => press(lab.field("Scenario"), "ArrowDown"));
  await lab.close();
});
