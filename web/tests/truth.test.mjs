// What the lab shows is so: the Why panel, charts, numbers, messages and keys.
import assert from "node:assert/strict";
import { test } from "node:test";
import { flatBrowser, GOATS, labOf, native, visit, windows, write } from "./support.mjs";

const browser = await flatBrowser();

const page = labOf(write("goats.yaml", GOATS));
const at = (hash) => visit(browser, page, { hash: `#scenario=${hash}` });
const caption = (lab, title) => lab.page.locator(".charts figcaption", { hasText: title }).first();

/** In the page: chooses each of a species in turn, reads the panel, takes a step, and sees what each did. */
async function readHerd([name, stride, rounds]) {
  const { lab } = desk;
  const species = lab.model.value.species.findIndex((one) => one.name === name);
  const { states } = lab.model.value.species[species];
  const stepBy = async (by) => {
    const steps = lab.frame.value.about.steps + by;
    while (lab.frame.value.about.steps < steps)
      await lab.advance({ steps, time: Infinity, lead: null }, false);
  };
  const texts = (selector) => [...document.querySelectorAll(selector)];
  const read = [];
  for (let round = 0; round < rounds; round++) {
    const panels = new Map();
    for (const id of lab.frame.value.populations[species].ids) {
      lab.selected.value = { species, id };
      await lab.advance(null, false);
      await new Promise((rendered) => setTimeout(rendered));
      panels.set(id, {
        scores: texts(".activity text").map((text) => text.textContent.split(" ")),
        lit: document.querySelector(".lit text").textContent.split(" ")[0],
        changing: /In the next step it changes/.test(
          document.querySelector(".brain figcaption").textContent,
        ),
        colours: texts(".reasons i").map(({ style }) => style.background),
      });
    }
    await stepBy(1);
    const { ids, state } = lab.frame.value.populations[species];
    for (const [row, id] of ids.entries())
      read.push({ ...panels.get(id), chose: states[state[row]].name });
    await stepBy(stride - 1);
  }
  return read;
}

test("across a herd and many steps, the highest figure in Why is the choice that is made", async (t) => {
  const lab = await at("valley");
  await lab.page.addStyleTag({ content: "main {display: none}" }); // drawing is slow
  const read = await lab.page.evaluate(readHerd, ["deer", 20, 15]); // a deer thinks in every second step
  for (const { scores, lit, chose, colours } of read) {
    const [best] = scores.toSorted((a, b) => b[1] - a[1]);
    assert.deepEqual([best[0], lit], [chose, chose], String(scores));
    assert.equal(new Set(colours).size, colours.length);
  }
  const changing = read.filter(({ changing }) => changing).length;
  assert.ok(
    read.length > 500 && changing > 0 && new Set(read.map(({ chose }) => chose)).size === 3,
  );
  t.diagnostic(`${read.length} choices, of which ${changing} were changes`);
  await lab.close();
});

test("persistence is shown, and an activity that is ruled out has no score", async () => {
  const text = `species:
  cat:
    count: 1
    brain:
      start: doze
      persistence: 0.3
      hierarchy: {doze: {stimuli: -0.4}, wash: {stimuli: -0.2}, hunt: {stimuli: 9, when: time > 1 h}}`;
  const lab = await visit(browser, labOf(write("cat.yaml", text)));
  await lab.tab("Why");
  await lab.field("Species").selectOption("0");
  await lab.page.getByText("The score of doze is -0.40 + 0.3 for persistence").waitFor();
  assert.deepEqual(await lab.page.locator(".activity text").allTextContents(), [
    "doze -0.10",
    "hunt (not now)",
    "wash -0.20",
  ]);
  await lab.close();
});

test("a mouse's next states are all in view, the likeliest first", async () => {
  const lab = await at("mouse-box");
  await lab.runTo(500);
  await lab.tab("Why");
  await lab.field("Species").selectOption("0");
  const list = lab.page.locator(".brain dl");
  await list.waitFor();
  const odds = (await list.locator("dd").allTextContents())
    .flatMap((text) => text.match(/^(\d+)%/)?.[1] ?? [])
    .map(Number);
  assert.deepEqual(
    odds,
    odds.toSorted((a, b) => b - a),
  );
  assert.ok(Math.abs(odds.reduce((a, b) => a + b) - 100) <= 2 && odds.length > 2, String(odds));
  assert.ok(await list.evaluate((all) => all.scrollHeight <= all.clientHeight));
  await lab.close();
});

test("charts are of the scenario that is open, mark a change, and have round ticks", async () => {
  const lab = await at("meadow");
  await lab.choose("goats.yaml");
  await caption(lab, /^alive\s*goat 20$/).waitFor();
  await lab.page.evaluate(() => {
    const { fillText, fillRect } = CanvasRenderingContext2D.prototype;
    window.drawn = new Set();
    Object.assign(CanvasRenderingContext2D.prototype, {
      fillText(text, ...rest) {
        if (this.canvas.closest(".charts")) drawn.add(text);
        fillText.call(this, text, ...rest);
      },
      fillRect(...box) {
        if (this.canvas.closest?.(".charts")) drawn.add(this.fillStyle);
        fillRect.call(this, ...box);
      },
    });
  });
  await lab.runTo(20);
  await lab.tab("Sliders");
  await lab.enter("pace value", "2");
  await lab.page.locator(".charts", { hasText: "pace set to 2 m/s" }).waitFor();
  await lab.until(() => drawn.has("#a32a12"));

  await lab.type("world: {step: 1 day}\nspecies: {oak: {count: 3}}\nmeasures: {age: time}");
  await lab.run();
  await lab.runTo(4000);
  await caption(lab, "age").getByText("11 years").waitFor();
  await lab.until(() => drawn.has("10 years"));
  for (const text of await lab.page.evaluate(() => [...drawn]))
    assert.doesNotMatch(text, /^[^#]*(\.\d\d+ |\d{5})/);
  const speeds = await lab.field("Speed").locator("option").allTextContents();
  assert.ok(
    speeds.includes("3 years/s") && speeds.every((speed) => !speed.includes(".")),
    String(speeds),
  );
  await lab.close();
});

test("a box goes back to the value that runs, and its complaint goes with its cause", async () => {
  const lab = await visit(browser, page);
  await lab.enter("pace value", "9");
  await lab.alert("pace must be from 0 to 5 m/s");
  assert.equal(await lab.field("pace value").inputValue(), "1 m/s");
  assert.equal(await lab.page.getByRole("alert").locator("code").first().textContent(), "pace");
  await lab.runTo(2);
  assert.equal(await lab.page.getByRole("alert").count(), 0);
  await lab.button("Storm!").click();
  await lab.said("Storm!");

  await lab.choose("meadow-cows");
  await lab.tab("Sliders");
  assert.doesNotMatch(await lab.page.getByRole("tabpanel").innerText(), /`/);
  await lab.restarting(() => lab.enter("first visit value", "5"));
  assert.equal(await lab.field("first visit value").inputValue(), "5 years");
  await lab.restarting(() => lab.field("first visit").press("ArrowLeft"));
  assert.equal(await lab.field("first visit value").inputValue(), "4 years");
  await lab.close();
});

const VISIT = `params: {awake: 1}
world: {size: 20 m, step: 1 s, record_every: 1 day}
species:
  hen: {count: 2, active: awake, motion: {speed: 0}}
  farmer: {body: person, period: 4 s, motion: {max_speed: 1}}
timeline:
  - {at: 20 s, every: 1 day, visit: farmer, count: 3, stay: 20 s}
  - {at: 1 min, every: 1 day, set: {awake: 0}}
  - {at: 1 day, every: 1 day, set: {awake: 1}}
`;

test("a visitor is charted, leaves rather than dies, and a night asleep is not time spent", async () => {
  const lab = await visit(browser, labOf(write("visit.yaml", VISIT)));
  await lab.page.locator(".layers summary").click();
  await lab.field("Layer").selectOption({ label: "Time spent: hen" });
  await lab.button("Walk").click();
  await lab.field("Walk as").waitFor();
  assert.equal(await lab.field("Speed").inputValue(), "1");
  await lab.field("Speed").selectOption("fastest");
  await lab.said(/Your walk is over: farmer \d+ has left/);
  await lab.button("Pause").click();

  await lab.restarting(() => lab.button("Reset").click());
  await lab.runTo(100);
  const { time, seconds, peaks, counts } = await lab.page.evaluate(() => ({
    ...desk.lab.samples.value[1],
    time: desk.lab.frame.value.about.time,
    seconds: desk.lab.frame.value.grid.values.reduce((a, b) => a + b),
  }));
  assert.ok(time > 86_400 && seconds <= 200 && seconds > 150, `${seconds} s by ${time}`);
  assert.deepEqual([counts[1], peaks[1]], [0, 3]);
  await lab.page.locator(".legend", { hasText: "time spent by hen" }).waitFor();
  await lab.close();
});

test("in the meadow, cows can be skipped to and are charted, and what was put in comes out", async () => {
  const lab = await at(`meadow-cows&set.size=6&set.first_visit=${40 * 86_400}`);
  const cows = () =>
    lab.page.evaluate(
      () =>
        desk.lab.frame.value.about.counts[
          desk.lab.model.value.species.findIndex(({ name }) => name === "cow")
        ],
    );
  const hurry = async () => {
    await lab.button("+ 1 year").click();
    await lab.page.evaluate(() => desk.player.skip(1e10)); // so that Stop is never too late
  };
  await lab.button("Walk").click();
  await lab.field("Walk as").waitFor();
  assert.equal(await lab.field("Speed").inputValue(), "1");
  await lab.button("Walk").click();
  await lab.until(() => desk.lab.log.value.at(-1).what.endsWith("taken out"));
  await lab.button("Pause").click();
  await lab.button("Skip to then").click();
  await lab.until(() => !desk.player.hurry.value);
  assert.equal(await cows(), 10);
  await hurry();
  await lab.until(() =>
    desk.lab.samples.value.some(
      ({ counts, peaks }) => Math.max(...peaks.map((peak, i) => peak - counts[i])) >= 10,
    ),
  );
  await lab.button("Stop").click();

  await lab.restarting(() => lab.button("Reset").click());
  await lab.field("Drop in").selectOption({ label: "Drop: cow" });
  await lab.page.locator(".picture").click();
  await lab.until(() => desk.lab.placed.value.length);
  await hurry();
  await lab.page.getByRole("progressbar", { name: "Progress" }).waitFor();
  await lab.button("Take out what you dropped").click();
  await lab.said(/Taken out: cow/);
  await lab.until(() => desk.lab.frame.value.about.time > 30 * 86_400);
  await lab.button("Stop").click();
  await lab.until(() => desk.lab.frame.value.hash && !desk.player.waiting);
  await lab.tab("Log");
  const replay = await lab.download("Download the replay");
  assert.equal(
    native("--replay", replay).hash,
    await lab.page.locator(".facts code").textContent(),
  );
  await lab.close();
});

test("a slow start shows that it is busy, and Stop leaves the run that was there", async () => {
  const lab = await visit(browser, page);
  const hash = await lab.runTo(5);
  await lab.type(
    `world: {size: 4 km}\nterrain: {cell: 1 m, height: "${Array(40)
      .fill("sin(x + y * hills)")
      .map((term, i) => `${term.slice(0, -1)} * ${i + 2})`)
      .join(" + ")}"}\n${GOATS}`,
  );
  await lab.button("Run this").click();
  await lab.button("Stop").click();
  await lab.said("Stopped");
  assert.equal(await lab.runTo(5), hash);
  await lab.close();
});

test("in every shipped scenario, each species and mark has a key, and no two look alike", async () => {
  const lab = await visit(browser, page);
  await lab.stopDrawing();
  for (const name of await lab.field("Scenario").locator("option").allTextContents()) {
    await lab.choose(name);
    await lab.page.evaluate(
      async (steps) => {
        while (desk.lab.frame.value.about.steps < steps && !desk.lab.frame.value.failure)
          await desk.lab.advance({ steps, time: Infinity, lead: null });
      },
      Math.min(windows[name]?.steps ?? Infinity, 300),
    );
    await lab.drawn();
    const { keys, wanted, ramp } = await lab.page.evaluate(() => ({
      keys: [...document.querySelectorAll(".legend .key")].map((key) => ({
        label: key.textContent,
        sign: key.querySelector("path").getAttribute("d"),
        colours: [...key.querySelectorAll("path")].map((path) =>
          getComputedStyle(path).fill.match(/\d+/g),
        ),
      })),
      wanted: [
        ...desk.lab.model.value.species
          .filter((_, i) => desk.lab.frame.value.about.counts[i])
          .map(({ name }) => name),
        ...desk.lab.frame.value.overlays.flatMap(({ kinds }) => kinds.map(({ label }) => label)),
      ],
      ramp: desk.lab.frame.value.grid && document.querySelector(".ramp b").textContent,
    }));
    const plain = (text) => text.replaceAll("_", " ");
    for (const label of wanted)
      assert.ok(
        keys.some((key) => plain(key.label).startsWith(plain(label))),
        `${name}: ${label}`,
      );
    assert.match(ramp ?? "none:", /\w:$/, name);
    for (const [i, a] of keys.entries())
      for (const b of keys.slice(0, i)) {
        const apart = Math.hypot(...a.colours[0].map((value, at) => value - b.colours[0][at]));
        assert.ok(
          a.sign !== b.sign || a.colours.length !== b.colours.length || apart > 30,
          `${name}: ${a.label}, ${b.label}`,
        );
        assert.notEqual(a.label, b.label, name);
      }
  }
  await lab.close();
});

test("a slider whose work in the run is over starts it again, and says so", async () => {
  const lab = await at("starter");
  await lab.runTo(400);
  await lab.tab("Sliders");
  assert.equal(await lab.field("hunter at").getAttribute("min"), "0");
  await lab.restarting(() => lab.enter("hunter at value", "0.5"));
  await lab.said("already done all that it does");
  assert.equal(await lab.runTo(400), native("starter", "--steps=400", "--set=hunter_at=30s").hash);
  await lab.close();
});

test("the date is the calendar's, in a leap year too", async () => {
  const text = "weather: {start: 2024-02-28 09:00}\nworld: {step: 1 h}\nspecies: {oak: {count: 1}}";
  const lab = await visit(browser, labOf(write("leap.yaml", text)));
  await lab.runTo(25);
  assert.match(await lab.page.locator(".legend").textContent(), /29 Feb, 10:00/);
  await lab.close();
});
