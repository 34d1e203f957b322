// The sums behind the drawing of maps, with no browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { source } from "./source.mjs";

const { cellsOver, valueAt } = await source("engine/raster.ts");
const { chainsOf } = await source("engine/outlines.ts");
const { scaleBar } = await source("view/scale_bar.ts");

const numbered = (count) => Float32Array.from({ length: count }, (_, i) => i);

test("a raster with its own corner and oblong cells is cut to the world, and padded with no data", () => {
  const raster = { west: -25, south: 7, side: 10, side_north: 4, columns: 9, rows: 3 };
  const cells = cellsOver({ width: 40, height: 30 }, raster, numbered(27), 100);
  assert.deepEqual(cells.box, { x: -5, y: -1, width: 50, height: 32 });
  for (let x = 0.5; x < 40; x++)
    for (let y = 0.5; y < 30; y++) {
      const row = Math.floor((y - 7) / 4);
      const expected = row < 0 || row > 2 ? Number.NaN : 9 * row + Math.floor((x + 25) / 10);
      assert.equal(valueAt(cells, { x, y }), expected, `${x}, ${y}`);
    }
});

test("a raster that misses the world's edge by a rounding has no rim of no data", () => {
  const raster = { west: 1e-7, south: -1e-7, side: 1, side_north: 1, columns: 2, rows: 2 };
  const { values } = cellsOver({ width: 2, height: 2 }, raster, numbered(4), 100);
  assert.deepEqual(values, numbered(4));
});

test("a large raster is thinned to the middle cell of each block", () => {
  const raster = { west: 0, south: 0, side: 1, side_north: 1, columns: 7, rows: 3 };
  const { values, box } = cellsOver({ width: 7, height: 3 }, raster, numbered(21), 3);
  assert.deepEqual([...values], [8, 11, 13]);
  assert.deepEqual(box, { x: 0, y: 0, width: 9, height: 3 });
});

test("segments join into chains, which keep their ends when they are thinned", () => {
  const segments = Float64Array.of(0, 0, 1, 0, 1, 0, 5, 0, 5, 0, 6, 0, 6, 1, 7, 1);
  const drawn = (grain) =>
    chainsOf(segments, grain).map((chain) => chain.map(({ x, y }) => `${x},${y}`).join(" "));
  assert.deepEqual(drawn(0), ["0,0 1,0 5,0 6,0", "6,1 7,1"]);
  assert.deepEqual(drawn(3), ["0,0 5,0 6,0", "6,1 7,1"]);
});

test("a scale bar is as long as it says, and round, from a mouse's box to a continent", () => {
  const metres = { km: 1000, m: 1, cm: 0.01, mm: 0.001 };
  for (let scale = 1e-4; scale < 1e5; scale *= 1.3) {
    const { pixels, text } = scaleBar(scale);
    const [, number, unit] = text.match(/^([125]0*) (\w+)$/);
    assert.ok(Math.abs(number * metres[unit] * scale - pixels) < 1e-6, text);
    assert.ok(pixels >= 56 && pixels <= 140, text);
  }
});
