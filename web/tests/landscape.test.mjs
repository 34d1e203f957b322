// Pages that are made from maps, and what they draw of them.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { unzipSync } from "fflate";
import {
  ecotone,
  flatBrowser,
  folder,
  labOf,
  native,
  solidBrowser,
  visit,
  write,
} from "./support.mjs";

const [solid, browser] = [await solidBrowser(), await flatBrowser()];

const [WEST, SOUTH] = [4300000, 3400000];
const gdal = (program, ...words) => execFileSync(program, ["-q", ...words], { cwd: folder });

/** An ESRI ASCII grid, 20 km by 10. `value` takes the middle of a cell, from the south-west. */
function grid(name, cell, value) {
  const [columns, rows] = [20000 / cell, 10000 / cell];
  const lines = Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns }, (_, column) =>
      value((column + 0.5) * cell, (rows - row - 0.5) * cell),
    ).join(" "),
  );
  const head = `ncols ${columns}\nnrows ${rows}\nxllcorner ${WEST}\nyllcorner ${SOUTH}\ncellsize ${cell}\nNODATA_value -9\n`;
  return write(name, `${head}${lines.join("\n")}\n`);
}

const geoTiff = (name, cell, value) =>
  gdal("gdal_translate", "-a_srs", "EPSG:3035", grid("source.asc", cell, value), name);

// Wood in the north-west and lake in the east. The field's code lies between theirs.
const cover = (x, y) => (x > 18000 && y < 2000 ? -9 : x > 12000 ? 3 : y > 6000 ? 1 : 2);
mkdirSync(join(folder, "maps"));
geoTiff("maps/cover.tif", 500, cover);
geoTiff("east.tif", 1000, (x) => x);
geoTiff("west.tif", 1000, (x) => 20000 - x);
gdal("gdalwarp", "-t_srs", "EPSG:4326", "east.tif", "degrees.tif");
const corners = [
  [2000, 1000],
  [8000, 1000],
  [2000, 5000],
  [2000, 1000],
].map(([x, y]) => [WEST + x, SOUTH + y]);
write(
  "park.geojson",
  JSON.stringify({
    type: "Polygon",
    crs: { type: "name", properties: { name: "EPSG:3035" } },
    coordinates: [corners],
  }),
);
write("collar.csv", `x,y\n${WEST + 13000},${SOUTH + 8000}\n${WEST + 17000},${SOUTH + 8000}\n`);

const DEER = `title: Deer
world: {step: 6 h}
layers:
  cover: {file: maps/cover.tif, classes: {wood: 1, field: 2, lake: 3}}
  warped: {file: degrees.tif, no_data: 0}
  season: {file: [east.tif, west.tif], band: "if(time < 1 day, 1, 2)", colour: "#000000"}
zones: {park: {file: park.geojson}}
lines: {road: {along: [[10000, 0], [10000, 10000]], colour: "#ff00ff", turns_back: 0.5}}
observed: collar.csv
species:
  deer:
    count: 3
    colour: "#0000ff"
    place: {weight: cover.wood}
    motion: {steps: {length: 400 m, select: 2 * cover.wood - warped / 5000 + park.inside}}
`;
const deer = write("deer.yaml", DEER);
const page = labOf(deer);
const { hash } = native(deer, "--steps=40");

/** The red, green, blue and opacity that a canvas has at a point of the world. */
async function colourAt(lab, canvas, x, y) {
  await lab.drawn();
  return lab.page.evaluate(
    ([name, x, y]) => {
      desk.stage.draw(); // WebGL keeps its picture only until that is shown
      const pixel = desk.stage.view.project(x, y);
      const source = document.querySelector(`canvas.${name}`);
      const pen = new OffscreenCanvas(1, 1).getContext("2d");
      pen.drawImage(source, -Math.floor(pixel.x), -Math.floor(pixel.y));
      return [...pen.getImageData(0, 0, 1, 1).data];
    },
    [canvas, x, y],
  );
}

const keyColour = (lab, label) =>
  lab.page
    .locator(".legend span", { hasText: new RegExp(`^${label}$`) })
    .locator("path")
    .evaluate((key) => [...getComputedStyle(key).fill.match(/\d+/g).map(Number), 255]);

async function onTheMap(within = browser) {
  const lab = await visit(within, page, { deviceScaleFactor: 1 });
  await lab.button("Map").click();
  await lab.page.locator(".layers summary").click();
  return lab;
}

test("a page made from a GeoTIFF gives the command line's hash, as do its link, copy and replay", async () => {
  const lab = await visit(browser, page);
  assert.equal(await lab.runTo(40), hash);
  const replay = await lab.download("Download the replay");
  assert.equal(native("--replay", replay).hash, hash);
  await lab.button("Share").click();
  const link = new URL(await lab.field("Link").inputValue());
  const saved = await lab.download("Save as a page");
  await lab.close();

  for (const [path, options] of [
    [labOf(), { hash: link.hash }],
    [saved, {}],
  ]) {
    const copy = await visit(browser, path, options);
    assert.equal(await copy.runTo(40), hash);
    await copy.close();
  }
});

test("an edit keeps the maps, and one that needs another decoding says how to get it", async () => {
  const lab = await visit(browser, page);
  await lab.tab("Editor");
  const sheet = lab.field("The scenario's text");
  await sheet.fill(DEER.replace("classes:", "cell: 1 km, classes:"));
  await lab.verdict(/line 4: .*maps\/cover.tif only as it was first read.*ecotone lab FILE/);
  await sheet.fill(DEER.replace("400 m", "300 m"));
  await lab.restarting(() => lab.button("Run this").click());
  assert.equal(await lab.runTo(9), native(await lab.download("Save"), "--steps=9").hash);
  await lab.close();
});

test("a plain grid opens from the disk, but no map that needs GDAL does", async () => {
  const over = (file) =>
    write(
      "over.yaml",
      `layers: {cover: ${file}}\nspecies: {deer: {count: 9, place: {weight: cover}}}\n`,
    );
  const plain = grid("plain.asc", 500, cover);
  const expected = native(over("plain.asc"), "--steps=2").hash;
  const packed = await visit(browser, labOf(over("plain.asc")));
  assert.equal(await packed.runTo(2), expected);
  await packed.close();

  const lab = await visit(browser, page);
  const { open } = lab;
  const refusal = (name) =>
    lab.page
      .getByRole("alert")
      .filter({ hasText: new RegExp(`cannot decode the map ${name}.*ecotone lab FILE`) })
      .waitFor();
  await lab.restarting(() => open(over("plain.asc"), plain));
  assert.equal(await lab.runTo(2), expected);
  await open(over("east.tif"), join(folder, "east.tif"));
  await refusal("east.tif");
  await open(over("plain.asc"), plain, write("plain.prj", "GEOGCS[]"));
  await refusal("plain.asc");
  await lab.close();
});

test("classes lie where they belong, unblended, in the colours of the legend", async () => {
  const lab = await onTheMap(solid);
  assert.equal(await lab.field("Layer").inputValue(), "map 0");
  const places = [
    ["wood", 11900, 6100],
    ["field", 11900, 5900],
    ["lake", 12100, 6100],
    ["no data", 18100, 1900],
  ];
  const keys = new Set();
  for (const [label, x, y] of places) {
    const key = await keyColour(lab, label);
    assert.deepEqual(await colourAt(lab, "map", x, y), key, label);
    keys.add(String(key));
  }
  assert.equal(keys.size, places.length);

  await lab.button("3D").click();
  const [wood, lake] = [
    await colourAt(lab, "scene", 11000, 7000),
    await colourAt(lab, "scene", 13000, 7000),
  ];
  assert.ok(wood[0] > wood[2] && lake[2] > lake[0], `${wood} is not buff, or ${lake} not blue`);
  await lab.close();
});

test("a layer is drawn in the band that the world is at", async () => {
  const lab = await onTheMap();
  await lab.field("Layer").selectOption({ label: "Layer: season" });
  await lab.page.locator(".legend", { hasText: /season:500\s*19500/ }).waitFor();
  const inTheEast = () => colourAt(lab, "map", 19500, 5000);
  assert.deepEqual(await inTheEast(), [0, 0, 0, 255]);
  await lab.runTo(2);
  assert.deepEqual(await inTheEast(), [0, 0, 0, 255]);
  await lab.runTo(5);
  assert.deepEqual(await inTheEast(), [0xf3, 0xef, 0xdc, 255]);
  await lab.close();
});

test("the map has lines, polygons, both tracks and a true scale bar, and its animals can be seen", async () => {
  const lab = await onTheMap();
  const marked = async (x, y) => (await colourAt(lab, "marks", x, y))[3] > 0;
  const { x, y } = await lab.page.evaluate(() => desk.stage.tableau.find({ species: 0, id: 0 }));
  assert.deepEqual(await colourAt(lab, "map", x, y), [0, 0, 255, 255]);
  assert.deepEqual((await colourAt(lab, "marks", 10000, 3000)).slice(0, 3), [255, 0, 255]);
  assert.ok(await marked(5000, 3000), "the polygon's slanting side");
  assert.ok(!(await marked(8000, 5000)), "the corner of the box round it");
  assert.ok(await marked(15000, 8000), "the real track");

  for (const metres of [2000, 1000]) {
    assert.equal(await lab.page.locator(".scale-bar").textContent(), `${metres / 1000} km`);
    const { width } = await lab.page.locator(".scale-bar i").boundingBox();
    const pixels = await lab.page.evaluate(
      (east) => desk.stage.view.project(east, 0).x - desk.stage.view.project(0, 0).x,
      metres,
    );
    assert.ok(Math.abs(width - pixels) < 0.5, `${width} pixels, and not ${pixels}`);
    await lab.button("Zoom in").dblclick();
    await lab.drawn();
  }
  await lab.button("All").click();

  await lab.runTo(40);
  assert.ok(await marked(x, y), "the start of the simulated track");
  const steps = await lab.page.evaluate(() => desk.stage.tableau.strokes.length - 1);
  assert.equal(steps, 40);
  for (const name of ["Lines and polygons", "Real tracks"])
    await lab.page.getByRole("checkbox", { name }).uncheck();
  await lab.until(() => desk.lab.frame.value.overlays.length === 1);
  assert.ok(!(await marked(10000, 500)) && !(await marked(15000, 8000)));
  await lab.close();
});

test("a terrain with gaps and no level of water is land in a sea", async () => {
  const coast = write(
    "coast.yaml",
    "terrain: {file: maps/cover.tif}\nspecies: {deer: {count: 1}}\n",
  );
  const lab = await visit(browser, labOf(coast), { deviceScaleFactor: 1 });
  await lab.button("Map").click();
  const [sea, land] = [
    await colourAt(lab, "map", 19500, 500),
    await colourAt(lab, "map", 5000, 500),
  ];
  assert.ok(sea[2] > sea[1] && land[1] > land[2], `${sea} is not blue, or ${land} not green`);
  await lab.close();
});

test("maps that are too large for a link, or for a page, are not lost in silence", async () => {
  let state = 1;
  geoTiff("noise.tif", 20, () => {
    state = (state * 48271) % 2147483647;
    return state / 2147483647;
  });
  const noisy = (cell) =>
    write(
      "noise.yaml",
      `layers: {noise: {file: noise.tif, cell: ${cell}}}\nspecies: {deer: {count: 9, place: {weight: noise}}}\n`,
    );
  assert.throws(() => ecotone("lab", noisy(2), "--out=huge.html"), /noise.tif.*128 MB of maps/);
  const lab = await visit(browser, labOf(noisy(20)));
  await lab.button("Share").click();
  await lab.page.getByText("too large for a link").waitFor();
  assert.equal(await lab.field("Link").count(), 0);
  const copy = await visit(browser, await lab.download("Save as a page"));
  assert.equal(await copy.runTo(2), native(noisy(20), "--steps=2").hash);
  await copy.close();
  await lab.close();
});

test("Share leaves out a file that the scenario does not use, and says what it gives away", async () => {
  const text = "discloses: where the dens are\nworld: {size: 1 m}\nspecies: {fox: {count: 2}}\n";
  const fixes = write("den-fixes.csv", "x,y\n0.1,0.1\n0.2,0.2\n");
  const lab = await visit(browser, page);
  for (const [more, shared] of [
    ["", ["fox.yaml"]],
    ["observed: den-fixes.csv\n", ["den-fixes.csv", "fox.yaml"]],
  ]) {
    await lab.restarting(() => lab.open(write("fox.yaml", text + more), fixes));
    await lab.button("Share").click();
    const link = new URLSearchParams(new URL(await lab.field("Link").inputValue()).hash.slice(1));
    const files = unzipSync(Buffer.from(link.get("files"), "base64"));
    assert.deepEqual(Object.keys(files).sort(), shared);
    const said = await lab.page.locator("dialog[open] .warning").textContent();
    assert.match(said, /fox.yaml discloses where the dens are/);
    assert.equal(said.includes("every real fix"), more !== "");
    await lab.button("Done").click();
  }
  await lab.close();
});
