// Editing, opening, saving and sharing.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { encode } from "fast-png";
import { fixture, flatBrowser, labOf, native, PATIENCE_MS, visit, write } from "./support.mjs";

const browser = await flatBrowser();

const GOATS = `title: Goats
params: {pace: {value: 1, range: [0, 5]}, tens: 2}
species:
  goat:
    count: 10 * tens
    motion: {speed: pace, noise: 10 deg}
`;
const goats = write("goats.yaml", GOATS);
const page = labOf(goats);

test("a bad edit shows its line, and loses neither the text nor the run", async () => {
  const lab = await visit(browser, page);
  const hash = await lab.runTo(20);
  const bad = GOATS.replace("noise", "nose");
  await lab.type(bad);
  await lab.verdict(/line 6: [^`]*nose[^`]*noise[^`]*$/);
  assert.match(await lab.page.locator(".cm-line:has(.cm-lintRange-error)").textContent(), /nose/);
  await lab.button("Run this").click();
  await lab.alert(/line 6/);
  await lab.tab("Log");
  assert.equal(await lab.page.locator(".facts code").textContent(), hash);

  await lab.reload();
  await lab.tab("Editor");
  await lab.page.locator(".verdict").waitFor();
  assert.equal(readFileSync(await lab.download("Save"), "utf8"), bad);

  await lab.type(GOATS.replace("count: 10", "count: [10"));
  await lab.verdict(/line [56]: this is not valid YAML/);
  await lab.type(GOATS.replace("10 deg", "20 deg"));
  await lab.restarting(() => lab.button("Run this").click());
  assert.equal(await lab.runTo(20), native(await lab.download("Save"), "--steps=20").hash);
  await lab.close();
});

test("an edited value wins over its slider, and boulders can be added however the file is written", async () => {
  const lab = await visit(browser, page);
  await lab.restarting(() => lab.enter("pace value", "2"));
  await lab.type(
    '{"params": {"pace": 4}, "species": {"boulder": {"count": 1, "motion": {"speed": "pace"}}}}',
  );
  await lab.button("Run this").click();
  await lab.until(() => desk.lab.frame.value.about.parameters.join() === "4");
  await lab.restarting(() => lab.field("Drop in").selectOption("boulder"));
  assert.deepEqual(
    await lab.page.evaluate(() => desk.lab.model.value.species.map(({ solid }) => solid)),
    [false, true],
  );
  await lab.close();
});

test("a file that will not run opens in the editor", async () => {
  const lab = await visit(browser, page);
  await lab.open(write("bad.yaml", GOATS.replace("count", "cuont")));
  await lab.verdict(/bad.yaml, line 5/);
  await lab.close();
});

test("data files and borrowed files, in any encoding, read as they do natively", async () => {
  const data = Uint8Array.from({ length: 4 * 6 * 5 }, (_, i) => (i * 37) % 256);
  const files = [
    write("ground.png", encode({ width: 6, height: 5, data })),
    write(
      "kid.yaml",
      Buffer.from("\ufeffcount: 30\r\nmotion: {speed: 1, noise: 9 deg, climb: 3}\r\n", "utf16le"),
    ),
    write(
      "hill.yaml",
      Buffer.from(
        "title: Café\nterrain: {file: ground.png, height: 9 * value}\nspecies: {goat: {like: kid}}\n",
        "latin1",
      ),
    ),
  ];
  const { hash } = native(files[2], "--steps=30");
  const packed = await visit(browser, labOf(files[2]));
  assert.equal(await packed.runTo(30), hash);
  await packed.close();

  const lab = await visit(browser, page);
  await lab.restarting(() => lab.open(...files));
  assert.equal(await lab.page.locator("h1").textContent(), "Café");
  assert.equal(await lab.runTo(30), hash);
  await lab.close();
});

test("a drawn floor plan reads as it does natively, and a layout is chosen by name", async () => {
  const drawn = (name) => readFileSync(new URL(`../../docs/plans/${name}`, import.meta.url));
  const files = ["shop.png", "shop.yaml"].map((name) => write(name, drawn(name)));
  const lab = await visit(browser, page);
  await lab.restarting(() => lab.open(...files));
  await lab.restarting(() => lab.enter("burn in value", "1 h"));
  const layout = lab.page.locator("select[aria-label=layout]");
  await lab.restarting(() => layout.selectOption({ label: "walls" }));
  const { hash } = native(files[1], "--steps=300", "--set=burn_in=1h", "--set=layout=walls");
  assert.equal(await lab.runTo(300), hash);
  await lab.close();
});

test("a link and a saved page carry the scenario, parameters, seed and sliders", async () => {
  const teacher = await visit(browser, page);
  await teacher.restarting(() => teacher.enter("pace value", "2.5"));
  await teacher.tab("Log");
  await teacher.restarting(() => teacher.enter("Seed", "18446744073709551615"));
  await teacher.button("Share").click();
  await teacher.page.getByRole("checkbox", { name: "tens" }).uncheck();
  const { hash } = new URL(await teacher.field("Link").inputValue());
  const saved = await teacher.download("Save as a page");
  await teacher.close();

  const expected = native(goats, "--steps=9", "--set=pace=2.5", "--seed=18446744073709551615").hash;
  for (const [path, options] of [
    [labOf(), { hash }],
    [saved, {}],
    [labOf(), { hash: readFileSync(fixture("format-1.link"), "utf8").trim() }],
  ]) {
    const student = await visit(browser, path, options);
    assert.deepEqual(await student.page.locator(".slider b").allTextContents(), ["pace"]);
    assert.equal(await student.runTo(9), expected);
    await student.close();
  }

  const cut = await visit(browser, page, { hash: hash.slice(0, -40) });
  await cut.alert(/cut short/);
  await cut.close();
});

test("markup in a title, a doc or a file's name stays text", async () => {
  const markup = "</script><img src=x onerror=alert(1)><!--<u>$&";
  const quoted = JSON.stringify(markup);
  const text = `title: ${quoted}\ndoc: ${quoted}\nsource: ${quoted}\nparams: {a: {value: 1, doc: ${quoted}}}\nspecies: {goat: {count: a, doc: ${quoted}}}\n`;
  const lab = await visit(browser, labOf(write("<u>goats.yaml", text)));
  assert.equal(await lab.page.locator("h1").textContent(), markup);
  assert.equal(await lab.page.locator(".slider small").textContent(), markup);
  assert.equal(await lab.field("Scenario").inputValue(), "<u>goats.yaml");
  await lab.tab("Why");
  await lab.field("Species").selectOption("0");
  await lab.page.getByRole("tabpanel").getByText(markup).waitFor();
  await lab.type(`species: {${quoted}: {count: 1}}`);
  await lab.verdict(/<img src/);
  assert.equal(await lab.page.locator("img[src=x], u").count(), 0);
  await lab.button("Share").click();
  const copy = await visit(browser, await lab.download("Save as a page"));
  assert.equal(await copy.page.locator("h1").textContent(), markup);
  await copy.close();
  await lab.close();
});

test("it runs in a frame of a notebook", async () => {
  const quoted = readFileSync(page, "utf8").replaceAll("&", "&amp;").replaceAll('"', "&quot;");
  const notebook = await browser.newPage();
  notebook.setDefaultTimeout(PATIENCE_MS);
  await notebook.goto(
    `file://${write("notebook.html", `<meta charset="utf-8"><iframe width="1200" height="700" srcdoc="${quoted}"></iframe>`)}`,
  );
  await notebook
    .frames()[1]
    .waitForFunction(() => globalThis.desk?.lab.frame.value.about.steps > 3);
  await notebook.close();
});
