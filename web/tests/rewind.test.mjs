// Going back in a run, and on from there.
import assert from "node:assert/strict";
import { test } from "node:test";
import { engineOf } from "./engine.mjs";
import {
  flatBrowser,
  GOATS,
  labOf,
  native,
  randomFrom,
  visit,
  windows,
  write,
} from "./support.mjs";

const WATCH = { agent: null, layer: null, overlays: [], hash: true };

function stepTo(service, steps) {
  let frame = service.advance(null, WATCH);
  while (frame.about.steps < steps && !frame.failure)
    frame = service.advance({ steps, time: Infinity, lead: null }, WATCH);
  return frame;
}

test("in every shipped scenario, a rewind and playing on unchanged give the unbroken run's hash", () => {
  for (const [index, [scenario, { steps: most, set = {} }]] of Object.entries(windows).entries()) {
    const random = randomFrom(index);
    const service = engineOf();
    const settings = Object.entries(set).map(([name, value]) => [name, Number.parseFloat(value)]);
    const { model } = service.open({
      sources: { scenario, files: new Map() },
      seed: "3",
      settings,
      guide: null,
    });
    const steps = Math.min(most, 60);
    const times = [];
    for (let part = 1; part <= 6; part++) {
      service.checkpoints.worked = part % 2 ? Infinity : 0; // a checkpoint is due, or is not
      const { about, populations } = stepTo(service, Math.round((steps * part) / 6));
      const species = populations.findIndex(({ ids }) => ids.length > 1);
      if (part % 3 && species >= 0) service.remove([{ species, id: populations[species].ids[0] }]);
      if (part === 4 && model.topics.length) service.chooseGuide(model.profiles[0].name);
      times.push(about.time);
    }
    const { hash } = stepTo(service, steps);
    const replay = service.replay();
    for (const time of [times[4], times[Math.floor(4 * random())], 0]) {
      service.rewind(time);
      assert.ok(service.advance(null, WATCH).about.time <= time, scenario);
      assert.equal(stepTo(service, steps).hash, hash, `${scenario}, from ${time} s`);
    }
    assert.deepEqual(service.replay(), replay, scenario);
  }
});

test("checkpoints keep within their bound, and a world too large for it rewinds from its start", () => {
  for (const bound of [400_000, 1000]) {
    const service = engineOf(bound);
    service.open({
      sources: { scenario: "starter", files: new Map() },
      seed: "1",
      settings: [],
      guide: null,
    });
    for (let steps = 1; steps <= 60; steps++) {
      service.checkpoints.worked = Infinity;
      stepTo(service, steps);
      assert.ok(service.checkpoints.bytes <= bound);
    }
    service.rewind(11.9);
    assert.equal(service.advance(null, WATCH).about.steps > 0, bound > 1000);
    assert.equal(stepTo(service, 70).hash, native("starter", "--steps=70").hash);
  }
});

test("the time is dragged back, a slider is changed, and the earlier future stays faintly", async () => {
  const lab = await visit(await flatBrowser(), labOf(write("goats.yaml", GOATS)));
  const slide = async (value) => {
    await lab.tab("Sliders");
    await lab.enter("pace value", value);
    await lab.until((pace) => desk.workspace.setup.value.settings[0]?.[1] === pace, Number(value));
  };
  const dragTo = async (notch, steps) => {
    await lab.field("Rewind").fill(String(notch));
    await lab.until(
      (to) => desk.lab.frame.value.about.steps === to && !desk.player.hurry.value,
      steps,
    );
  };
  await lab.runTo(60);
  await slide("2");
  const unbroken = await lab.runTo(100);
  await dragTo(40, 20);
  assert.doesNotMatch(await lab.link(), /pace/);
  await lab.page.getByText("faint lines").waitFor();
  await dragTo(200, 100);
  assert.equal(await lab.page.locator(".facts code").textContent(), unbroken);
  assert.match(await lab.link(), /set.pace=2/);

  await dragTo(80, 40);
  await slide("3");
  const changed = await lab.runTo(100);
  assert.notEqual(changed, unbroken);
  assert.deepEqual(await lab.page.locator("ol.log li").allTextContents(), [
    "0 min 40 s, step 40 pace set to 3 m/s",
  ]);
  assert.equal(native("--replay", await lab.download("Download the replay")).hash, changed);
  await lab.close();
});
