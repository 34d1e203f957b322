// Takes the README's picture. Usage, after `make lab-page`: node web/screenshot.mjs docs/images/lab.jpg
import { labOf, launch, visit } from "./tests/support.mjs";

const browser = await launch();
const lab = await visit(browser, labOf("island"));
await lab.runTo(1750);
await lab.page.evaluate(() => {
  const { population, species } = desk.stage.tableau.crowds[0];
  const fleeing = species.states.findIndex(({ name }) => name === "flee");
  desk.lab.select({
    species: 0,
    id: population.ids[Math.max(0, population.state.indexOf(fleeing))],
  });
});
await lab.button("Follow").click();
await lab.page.evaluate(() => {
  const { gaze, tableau } = desk.stage;
  Object.assign(gaze, {
    dip: 0.24,
    distance: 19,
    bearing: tableau.find(desk.lab.selected.value).heading + 2.3,
  });
  desk.stage.redraw();
});
await lab.page.waitForTimeout(3000);
await lab.page.screenshot({ path: process.argv[2], quality: 88 });
await browser.close();
