// Playing real tracks beside the simulation.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { ecotone, flatBrowser, folder, labOf, visit, write } from "./support.mjs";

const browser = await flatBrowser();

test("tracks from `measure` are drawn where they were at the world's time", async () => {
  const rows = Array.from(
    { length: 100 },
    (_, i) => `${i};"a,1";${100 + 4 * i};${i === 3 ? "NA" : 350}`,
  );
  const real = write("real.csv", ["frame;id;x;y", ...rows].join("\n"));
  ecotone(
    "measure",
    real,
    "--fps=10",
    "--scale=0.001",
    "--arena=100,100,600,600",
    "--out=measured",
  );
  const lab = await visit(browser, labOf("open-field"), { deviceScaleFactor: 1 });
  const chooser = lab.page.locator("input[type=file]");
  await chooser.setInputFiles(real);
  await lab.alert(/ecotone measure/);
  await lab.restarting(() => chooser.setInputFiles(join(folder, "measured", "tracks.csv")));
  await lab.until(() => desk.stage.showing.value.recording);
  await lab.runTo(126);
  const { label, here, painted } = await lab.page.evaluate(() => {
    const [{ label, trail }] = desk.stage.showing.value.recording.at(
      desk.lab.frame.value.about.time,
      1,
    );
    const canvas = document.querySelector("canvas.marks");
    const { x, y } = desk.stage.view.project(0.2016, 0.25);
    return {
      label,
      here: trail.at(-1),
      painted: canvas.getContext("2d").getImageData(x, y - 6, 1, 1).data[3],
    };
  });
  assert.equal(label, "a,1");
  assert.ok(Math.hypot(here.x - 0.2016, here.y - 0.25) < 1e-6);
  assert.ok(painted > 0);
  await lab.close();
});
