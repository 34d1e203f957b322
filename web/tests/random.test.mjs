// Random actions in two tabs, against a plain account of what each tab should then hold.
// ECOTONE_SEEDS and ECOTONE_ACTIONS make it longer.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { flatBrowser, GOATS, labOf, native, randomFrom, visit, write } from "./support.mjs";

const browser = await flatBrowser();

const page = labOf(write("goats.yaml", GOATS));
const STEPS = 3;

/** Each text is the only one with its number, and gives a hash of its own. */
const numbered = (number, broken) =>
  GOATS.replace("10 deg", `${10 + number} deg`).replace("count", broken ? "cuont" : "count");
const isBroken = (text) => text.includes("cuont");
const fresh = (text) => ({
  typed: text,
  runs: isBroken(text) ? null : text,
  seed: "1",
  pace: null,
});

const hashOf = ({ runs, seed, pace }) =>
  native(
    write("expected.yaml", runs),
    `--steps=${STEPS}`,
    `--seed=${seed}`,
    ...(pace ? [`--set=pace=${pace}`] : []),
  ).hash;

async function hashShown(lab) {
  if (await lab.steps()) await lab.restarting(() => lab.button("Reset").click());
  return lab.runTo(STEPS);
}

/** Each takes a tab, which has `lab` and the project `now`; and the whole `world` of the test. */
const ACTIONS = {
  async edit({ lab, now }, world) {
    now.typed = numbered(++world.count, world.random() < 0.2);
    await lab.type(now.typed);
  },
  async run({ lab, now }) {
    await lab.tab("Editor");
    if (isBroken(now.typed))
      return lab
        .button("Run this")
        .click()
        .then(() => lab.alert("cuont"));
    await lab.run();
    now.runs = now.typed;
  },
  async slide({ lab, now }, world) {
    if (!now.runs) return;
    now.pace = (200 + ++world.count) / 100;
    await lab.tab("Sliders");
    await lab.enter("pace value", String(now.pace));
    await lab.until((pace) => desk.workspace.setup.value.settings[0]?.[1] === pace, now.pace);
  },
  async reseed({ lab, now }, world) {
    if (!now.runs) return;
    now.seed = String(100 + ++world.count);
    await lab.tab("Log");
    await lab.restarting(() => lab.enter("Seed", now.seed));
  },
  async open(tab, world) {
    const text = numbered(++world.count, world.random() < 0.3);
    await tab.lab.restarting(() => tab.lab.open(write(`own-${world.count}.yaml`, text)));
    tab.now = fresh(text);
    world.projects.push(tab.now);
  },
  reload: ({ lab }) => lab.reload(),
  async switch({ lab }, world) {
    const back = await lab.field("Scenario").inputValue();
    await lab.choose("starter");
    if (world.random() < 0.3) await lab.reload();
    await lab.choose(back);
  },
  async reset({ lab, now }) {
    if (now.runs) await lab.restarting(() => lab.button("Reset").click());
  },
  async share({ lab, now }) {
    if (!now.runs) return assert.ok(await lab.button("Share").isDisabled());
    const friend = await visit(browser, page, { hash: await lab.link() });
    assert.equal(await friend.runTo(STEPS), hashOf(now));
    await friend.close();
  },
  async save({ lab, now }) {
    const saved = await lab.download("Save");
    if (now.typed !== now.runs) return assert.equal(readFileSync(saved, "utf8"), now.typed);
    assert.equal(native(saved, `--steps=${STEPS}`, `--seed=${now.seed}`).hash, hashOf(now));
  },
  async secondTab({ lab }, world) {
    if (world.tabs.length > 1) return;
    const other = await lab.anotherTab();
    const [first] = world.projects;
    const edited = first.typed !== GOATS || first.runs !== GOATS;
    const now = edited ? { ...first } : fresh(GOATS);
    world.projects.push(now);
    world.tabs.push({ lab: other, now });
  },
};

async function check({ lab, now }) {
  assert.equal(await lab.typed(), now.typed);
  const status = await lab.page.getByRole("tabpanel").locator(".quiet").first().textContent();
  assert.match(
    status,
    !now.runs
      ? /Nothing is running/
      : now.typed === now.runs
        ? /is what is running/
        : /not running yet/,
  );
  if (now.runs) assert.equal(await hashShown(lab), hashOf(now));
}

/** With every tab closed, a new one must offer all that was typed or opened. */
async function checkNothingLost({ tabs, projects }) {
  const later = await tabs[0].lab.anotherTab();
  for (const { lab } of tabs) await lab.page.close({ runBeforeUnload: true });
  const found = [await later.typed()];
  const work = later.field("Scenario").locator("option").filter({ hasText: "(" });
  for (const value of await work.evaluateAll((all) =>
    all.filter(({ selected }) => !selected).map(({ value }) => value),
  )) {
    await later.choose(value);
    found.push(await later.typed());
  }
  for (const { typed } of projects) assert.ok(typed === GOATS || found.includes(typed), typed);
  await later.close();
}

for (let seed = 1; seed <= Number(process.env.ECOTONE_SEEDS ?? 2); seed++)
  test(`nothing typed is lost, and what is shown, shared and saved is what runs (seed ${seed})`, async () => {
    const first = { lab: await visit(browser, page), now: fresh(GOATS) };
    const world = { random: randomFrom(seed), count: 0, tabs: [first], projects: [first.now] };
    const pick = (all) => all.splice(Math.floor(world.random() * all.length), 1)[0];
    const done = [];
    for (let deck = []; done.length < Number(process.env.ECOTONE_ACTIONS ?? 28); ) {
      if (!deck.length) deck = [...Object.keys(ACTIONS), "edit", "edit", "run"];
      const [tab, action] = [pick([...world.tabs]), pick(deck)];
      done.push(`${action} in tab ${world.tabs.indexOf(tab)}`);
      try {
        await tab.lab.page.bringToFront();
        await ACTIONS[action](tab, world);
        await check(tab);
      } catch (error) {
        throw new Error(`after: ${done.join(", ")}`, { cause: error });
      }
    }
    await checkNothingLost(world);
  });
