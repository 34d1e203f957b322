// Takes the pictures of the README and the gallery. Usage, after `make lab-page`:
// node web/screenshot.mjs docs/images [NAME]...
import { join } from "node:path";
import { labOf, launch, visit } from "./tests/support.mjs";

// `follow` names a species, and the state of the one to follow.
const PICTURES = {
  lab: { scenario: "valley", step: 150, follow: ["deer", "flee"], distance: 17, wholePage: true },
  valley: { step: 130, tracked: true },
  hunt: { step: 1120, tracked: true },
  island: { step: 850, follow: ["yernt", "flee"], distance: 24 },
  "mouse-maze": { step: 6000 },
  deer: { step: 1000, follow: ["deer", "flee"], distance: 40, dip: 0.45 },
  heritage: { step: 900 },
  "musk-ox": { step: 3600, follow: ["calf"], distance: 22, dip: 0.5 },
  "red-deer": { step: 300 },
  bees: { step: 9000, flat: true },
  lynx: { step: 4000, flat: true },
  warehouse: { step: 3000 },
};

function followOne({ follow: [name, state], distance, dip = 0.24, wholePage }) {
  const { gaze, tableau } = desk.stage;
  const species = tableau.crowds.findIndex((crowd) => crowd.species.name === name);
  const { population, species: own } = tableau.crowds[species];
  const number = own.states.findIndex(({ name }) => name === state);
  const chosen = {
    species,
    id: population.ids[Math.max(0, population.state?.indexOf(number) ?? 0)],
  };
  const { x, y, heading } = tableau.find(chosen);
  if (wholePage) desk.lab.select(chosen);
  Object.assign(gaze, { x, y, dip, distance, bearing: heading + 2.3 });
  desk.stage.redraw();
}

const [folder, ...names] = process.argv.slice(2);
const browser = await launch();
for (const name of names.length ? names : Object.keys(PICTURES)) {
  const picture = PICTURES[name];
  const lab = await visit(browser, labOf(picture.scenario ?? name), {
    deviceScaleFactor: 1,
  });
  if (picture.flat) await lab.button("Map").click();
  await lab.runTo(picture.step);
  if (picture.follow) await lab.page.evaluate(followOne, picture);
  if (!picture.wholePage)
    await lab.page.addStyleTag({ content: ".tools, .messages {display: none}" });
  await lab.settle();
  if (picture.tracked) await lab.page.evaluate(() => desk.stage.gaze.track(desk.stage.tableau, 60));
  await lab.settle();
  await lab.page.waitForTimeout(1000);
  const subject = picture.wholePage ? lab.page : lab.page.locator("canvas:visible").first();
  await subject.screenshot({ path: join(folder, `${name}.jpg`), quality: 80 });
  await lab.close();
}
await browser.close();
