// One project behind the run, the editor, Share, Save and the browser's storage.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { unzipSync } from "fflate";
import { fixture, flatBrowser, GOATS, labOf, native, visit, write } from "./support.mjs";

const browser = await flatBrowser();

const goats = write("goats.yaml", GOATS);
const page = labOf(goats);
const hashOf = (text, ...words) => native(write("expected.yaml", text), "--steps=9", ...words).hash;
const options = (lab) => lab.field("Scenario").locator("option").allTextContents();

test("an edit to a shipped scenario runs after a reload, and is what Share gives", async () => {
  const lab = await visit(browser, page);
  await lab.choose("starter");
  const edited = (await lab.typed()).replace("value: 60", "value: 7");
  await lab.type(edited);
  await lab.run();
  await lab.said("now running");
  await lab.reload();
  assert.equal(await lab.runTo(9), hashOf(edited));
  const friend = await visit(browser, page, { hash: await lab.link() });
  assert.equal(await friend.runTo(9), hashOf(edited));
  await friend.close();

  await lab.choose("goats.yaml");
  await lab.choose({ label: "starter (edited)" });
  assert.equal(await lab.typed(), edited);
  await lab.restarting(() => lab.button("Open the original").click());
  assert.equal(await lab.runTo(9), native("starter", "--steps=9").hash);
  assert.match((await options(lab))[0], /^starter.yaml \(edited /);
  await lab.close();
});

test("a scenario of one's own stays, with its data, until it is deleted", async () => {
  const text = "title: Mine\nspecies: {goat: {place: {table: pens.csv}, motion: {speed: 1}}}\n";
  const files = [write("mine.yaml", text), write("pens.csv", "x,y\n1,2\n30,40\n")];
  const { hash } = native(files[0], "--steps=9");
  const lab = await visit(browser, page);
  await lab.restarting(() => lab.open(...files));
  await lab.reload();
  assert.equal(await lab.runTo(9), hash);
  const zip = await lab.download("Save");
  assert.deepEqual(Object.keys(unzipSync(readFileSync(zip))), ["mine.yaml", "pens.csv"]);

  const tomorrow = await lab.anotherTab();
  await lab.page.close();
  await tomorrow.choose({ index: 0 });
  assert.equal(await tomorrow.runTo(9), hash);
  await tomorrow.tab("Editor");
  await tomorrow.button("Delete").click();
  await tomorrow.said("Deleted");
  await tomorrow.reload();
  assert.ok(!(await options(tomorrow)).some((label) => label.includes("mine")));
  assert.doesNotMatch(await tomorrow.page.evaluate(() => JSON.stringify(localStorage)), /mine/);
  await tomorrow.restarting(() => tomorrow.open(zip));
  assert.equal(await tomorrow.runTo(9), hash);
  await tomorrow.close();
});

test("two tabs each keep their own edits, and both are there on the next visit", async () => {
  const first = await visit(browser, page);
  await first.type(`${GOATS}# first\n`);
  const second = await first.anotherTab();
  assert.match(await second.typed(), /# first/);
  await second.type(`${GOATS}# second\n`);
  for (const [lab, text] of [
    [first, /# first/],
    [second, /# second/],
  ]) {
    await lab.reload();
    assert.match(await lab.typed(), text);
  }
  const third = await first.anotherTab();
  const found = [await third.typed()];
  await third.choose({ index: 0 });
  found.push(await third.typed());
  assert.deepEqual(found.sort(), [`${GOATS}# first\n`, `${GOATS}# second\n`]);
  await first.close();
});

test("undo outlasts the panel, and undoes going back to the original", async () => {
  const lab = await visit(browser, page);
  await lab.type(`${GOATS}# mine\n`);
  await lab.tab("Sliders");
  await lab.tab("Editor");
  await lab.field("The scenario's text").press("Control+z");
  assert.equal(await lab.typed(), GOATS);
  await lab.field("The scenario's text").press("Control+y");
  await lab.button("Back to the original").click();
  assert.equal(await lab.typed(), GOATS);
  await lab.button("Undo").click();
  assert.match(await lab.typed(), /# mine/);
  await lab.close();
});

test("what a teacher hid stays hidden and set, on a link and on a page", async () => {
  const teacher = await visit(browser, page);
  await teacher.restarting(() => teacher.enter("tens value", "3"));
  await teacher.button("Share").click();
  for (const name of ["tens", "Storm!"])
    await teacher.page.getByRole("checkbox", { name }).uncheck();
  const { hash } = new URL(await teacher.field("Link").inputValue());
  const saved = await teacher.download("Save as a page");
  await teacher.close();

  const expected = hashOf(GOATS, "--set=tens=3");
  for (const [path, options] of [
    [page, { hash }],
    [saved, {}],
  ]) {
    const pupil = await visit(browser, path, options);
    assert.equal(await pupil.button("Storm!").count(), 0);
    await pupil.restarting(() => pupil.enter("pace value", "2"));
    await pupil.restarting(() => pupil.button("Back to the scenario's values").click());
    assert.equal(await pupil.runTo(9), expected);
    await pupil.choose("starter");
    await pupil.reload();
    await pupil.choose("goats.yaml");
    assert.equal(await pupil.runTo(9), expected);
    for (const text of [GOATS.replace("tens: 2", "tens: 1"), GOATS]) {
      await pupil.type(text);
      await pupil.run();
    }
    assert.equal(await pupil.runTo(9), expected);
    await pupil.tab("Sliders");
    assert.deepEqual(await pupil.page.locator(".slider b").allTextContents(), ["pace"]);
    await pupil.close();
  }
});

test("the chosen guide lasts through Reset, a reload and a link", async () => {
  const lab = await visit(browser, labOf("heritage"));
  const guideOf = async (some) => {
    await some.tab("Guide");
    return some.field("Who guides").inputValue();
  };
  await lab.field("Who guides").selectOption("spanish");
  await lab.until(() => desk.lab.log.value.length);
  const hash = await lab.runTo(30);
  assert.notEqual(hash, native("heritage", "--steps=30").hash);
  await lab.restarting(() => lab.button("Reset").click());
  assert.equal(await lab.runTo(30), hash);
  assert.equal(native("--replay", await lab.download("Download the replay")).hash, hash);
  await lab.reload();
  assert.equal(await guideOf(lab), "spanish");
  const friend = await visit(browser, page, { hash: await lab.link() });
  assert.equal(await guideOf(friend), "spanish");
  assert.equal(await friend.runTo(30), hash);
  await friend.close();
  await lab.close();
});

test("a file that does not run stops the run, and once mended has nothing of the set-up before it", async () => {
  const lab = await visit(browser, page, {
    hash: "#scenario=starter&seed=5&set.panic=4&sliders=panic",
  });
  const text = GOATS.replace("tens: 2", "tens: 2\n  panic: 1").replace(
    "noise: 10",
    "noise: panic * 10",
  );
  await lab.open(write("bad.yaml", text.replace("count", "cuont")));
  await lab.alert("cuont");
  for (const name of ["Reset", "Play", "Share"])
    assert.ok(await lab.button(name).isDisabled(), name);
  await lab.reload();
  assert.match(await lab.typed(), /cuont/);
  await lab.type(text);
  assert.equal(await lab.page.getByRole("alert").count(), 0);
  await lab.run();
  assert.equal(await lab.runTo(9), hashOf(text));
  await lab.tab("Sliders");
  assert.equal(await lab.page.locator(".slider").count(), 3);
  await lab.close();
});

test("data and borrowed files can follow their scenario, by Open or by Add files", async () => {
  const kid = write("kid.yaml", "motion: {speed: 1}\n");
  const pens = write("pens.csv", "x,y\n1,2\n30,40\n");
  const late = write("late.yaml", "species: {goat: {like: kid, place: {table: pens.csv}}}\n");
  const lab = await visit(browser, page);
  await lab.open(late);
  await lab.alert("there is no file kid");
  await lab.open(kid);
  await lab.alert("there is no file pens.csv");
  await lab.verdict("pens.csv");
  await lab.page.locator("aside input[type=file]").setInputFiles(pens);
  await lab.said("Added pens.csv");
  await lab.page.locator(".verdict").waitFor({ state: "detached" });
  assert.equal(await lab.runTo(9), native(late, "--steps=9").hash);
  await lab.restarting(() => lab.open(write("pens.csv", "x,y\n5,5\n")));
  assert.equal(await lab.runTo(9), native(late, "--steps=9").hash);
  await lab.close();
});

test("Save writes the sliders' values into the text, and leaves the rest as it is", async () => {
  const lab = await visit(browser, page);
  await lab.restarting(() => lab.enter("pace value", "9 km/h"));
  const saved = await lab.download("Save");
  await lab.said("with the sliders' values");
  assert.equal(readFileSync(saved, "utf8"), GOATS.replace("1 m/s", "2.5 m/s"));
  await lab.choose("meadow-cows");
  await lab.restarting(() => lab.enter("size value", "3"));
  assert.equal(await lab.runTo(9), native(await lab.download("Save"), "--steps=9").hash);
  await lab.close();
});

test("edits that release 0.1.0 kept are opened, and what a later lab kept is left alone", async () => {
  const sum = [...GOATS].reduce(
    (total, letter) => (Math.imul(total, 31) + letter.charCodeAt(0)) | 0,
    0,
  );
  const stored = {
    [`ecotone/draft/goats.yaml/${sum >>> 0}`]: `${GOATS}# old\n`,
    "ecotone/draft/starter.yaml/1": "title: An older starter\nspecies: {a: {count: 1}}\n",
    "ecotone/project/later": '{"format": 99}',
  };
  const lab = await visit(browser, page);
  await lab.page.evaluate((all) => Object.assign(localStorage, all), stored);
  const next = await lab.anotherTab();
  assert.equal(await next.typed(), `${GOATS}# old\n`);
  await next.choose({ index: 0 });
  assert.equal(await next.page.locator("h1").textContent(), "An older starter");
  assert.equal(
    await next.page.evaluate(() => localStorage["ecotone/project/later"]),
    '{"format": 99}',
  );
  await lab.close();
});

test("a project of format 1 opens whole", async () => {
  const lab = await visit(browser, page);
  const card = readFileSync(fixture("format-1-project.json"), "utf8");
  await lab.page.evaluate(
    (text) => localStorage.setItem(`ecotone/project/${JSON.parse(text).id}`, text),
    card,
  );
  const next = await lab.anotherTab();
  assert.equal(
    await next.runTo(9),
    hashOf(GOATS.replace("10 deg", "20 deg"), "--seed=4", "--set=pace=2"),
  );
  assert.match(await next.typed(), /# not run yet/);
  await lab.close();
});

test("a browser that keeps nothing says so, and loses nothing while the tab is open", async () => {
  const lab = await visit(browser, page);
  await lab.page.evaluate(() => {
    Storage.prototype.setItem = () => {
      throw new Error("full");
    };
  });
  await lab.type(`${GOATS}# mine\n`);
  await lab.page.getByText("not keeping your work").waitFor();
  await lab.choose("starter");
  await lab.choose("goats.yaml");
  assert.match(await lab.typed(), /# mine/);
  await lab.close();
});

test("Delete in one tab leaves the copy that another has open", async () => {
  const text = "species: {goat: {place: {table: pens.csv}, motion: {speed: 1}}}\n";
  const files = [write("mine.yaml", text), write("pens.csv", "x,y\n1,2\n")];
  const first = await visit(browser, page);
  await first.restarting(() => first.open(...files));
  const second = await first.anotherTab();
  await second.choose({ index: 0 });
  await second.tab("Editor");
  await second.button("Delete").click();
  await second.said("another tab has a copy");
  await first.reload();
  assert.equal(await first.runTo(9), native(files[0], "--steps=9").hash);
  await first.close();
});

test("what is typed or set during a switch stays with its own scenario", async () => {
  const lab = await visit(browser, page);
  await lab.page.evaluate(async () => {
    const { opener, shelf, workspace } = desk;
    const switches = ["starter", "goats.yaml"].map((name) =>
      opener.choose(shelf.offered.value.get(name)),
    );
    await new Promise((begun) => workspace.starting.subscribe((stop) => stop && begun()));
    workspace.type("goats.yaml", "# typed");
    await Promise.all(switches);
  });
  assert.equal(await lab.typed(), "# typed");
  await lab.field("Drop in").selectOption("boulder");
  await lab.alert("first run or undo");
  await lab.close();
});

test("a link that is cut short at a value is refused", async () => {
  const lab = await visit(browser, page, { hash: "#scenario=starter&set.panic=" });
  await lab.alert("cut short");
  await lab.close();
});
