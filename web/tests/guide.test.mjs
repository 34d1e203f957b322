// Following a guide in the lab.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { ecotone, flatBrowser, labOf, native, solidBrowser, visit, write } from "./support.mjs";

const [solid, browser] = [await solidBrowser(), await flatBrowser()];

test("the caption, the gesture and the transcript are those of `ecotone tour`", async () => {
  const lab = await visit(solid, labOf("heritage"));
  await lab.button("Map").click();
  const tour = JSON.parse(ecotone("tour", "heritage", "--json"));
  await lab.runTo(Math.round(10 * tour[2].time) - 1);
  await lab.tab("Guide");
  const told = await lab.page.locator(".story > p").allTextContents();
  assert.deepEqual(
    told.reverse(),
    tour
      .slice(0, 2)
      .map(({ opening, lines }) => [opening, ...lines.map(({ text }) => text)].join(" ")),
  );
  await lab.page.getByText("Why this story").first().click();
  assert.match(
    await lab.page.locator(".story ol").first().textContent(),
    /the best score: nearness/,
  );

  const index = tour.findIndex(({ lines }) => lines[0].gesture === "fist");
  await lab.restarting(() => lab.button("Reset").click());
  await lab.runTo(Math.round(10 * tour[index].time) + 50);
  assert.ok(
    (await lab.page.locator(".caption").textContent()).startsWith(tour[index].lines[0].text),
  );
  await lab.until(() => desk.stage.tableau.performance.posture[0] > 1.5);
  await lab.button("3D").click();
  await lab.drawn();
  await lab.close();
});

test("a guide is chosen, asked and heard; her artefact is kept; and the run replays", async () => {
  const lab = await visit(browser, labOf("island"));
  await lab.page.evaluate(() => {
    window.spoken = [];
    speechSynthesis.speak = ({ text, lang }) => spoken.push([text, lang]);
  });
  await lab.tab("Guide");
  await lab.field("Who guides").selectOption("hunter");
  await lab.until(() => desk.stage.following.value);
  await lab.field("Ask about").selectOption("village");
  await lab.field("Speak").check();
  await lab.button("Play").click();
  await lab.until(() => spoken.length);
  await lab.button("Pause").click();
  assert.deepEqual((await lab.page.evaluate(() => spoken))[0], [
    "I hunt for the village. Stay behind me, and walk softly.",
    "en",
  ]);
  const hash = await lab.runTo((await lab.steps()) + 600);
  assert.equal(native("--replay", await lab.download("Download the replay")).hash, hash);
  await lab.tab("Guide");
  assert.match(
    await lab.page.locator(".story > p").last().textContent(),
    /You asked about the village/,
  );
  await lab.button("Collect: A spearhead of chipped stone").click();
  await lab.reload();
  await lab.tab("Notebook");
  assert.match(
    readFileSync(await lab.download("Download to hand in"), "utf8"),
    /A spearhead of chipped stone<\/b>, from the village/,
  );
  await lab.close();
});

test("a question is answered in the panel, stays text, and replays", async () => {
  const lab = await visit(browser, labOf("heritage"));
  await lab.runTo(60);
  await lab.tab("Guide");
  const ask = async (question) => {
    await lab.field("Your question").fill(question);
    await lab.field("Your question").press("Enter");
    const exchange = lab.page.locator(".exchange", { hasText: question });
    return await exchange.locator("p").textContent();
  };
  assert.match(await ask("who was Pakal"), /^A Maya guide: King Pakal reigned/);
  await lab.field("Whom to ask").selectOption("spanish");
  assert.equal(await ask("<img src=x> wifi?"), "A Spanish guide: I don't know.");
  const hash = await lab.runTo(600);
  assert.equal(native("--replay", await lab.download("Download the replay")).hash, hash);
  assert.notEqual(native("heritage", "--steps=600").hash, hash);
  await lab.close();
});

test("a table of elements is edited, and its text stays text", async () => {
  write("tales.csv", "element,text\nfirst,Old words.\n");
  const scenario = write(
    "tales.yaml",
    "species: {g: {count: 1, brain: {guide: a, cell: 200}, motion: {max_speed: 1}}}\nstory: {places: {p: {at: [5, 5]}}, profiles: {a: {}}, tables: tales.csv}\n",
  );
  const lab = await visit(browser, labOf(scenario));
  await lab.button("Edit what she knows").click();
  await lab.page.getByRole("heading", { name: "story", exact: true, level: 2 }).waitFor();
  await lab.tab("Editor");
  await lab.field("File").selectOption({ label: "tales.csv" });
  await lab.field("The scenario's text").fill("element,text\nfirst,<img src=x> & new words.\n");
  await lab.restarting(() => lab.button("Run this").click());
  await lab.runTo(20);
  await lab.tab("Guide");
  assert.match(await lab.page.locator(".story > p").textContent(), /<img src=x> & new words\./);
  await lab.close();
});
