// Numbers in words, and small edits to YAML, with no browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { parse } from "yaml";
import { source } from "./source.mjs";

const { amount, chosenDuration, quantity, withUnit, YEAR } = await source("text/units.ts");
const { withParameter, withValue } = await source("edit/splice.ts");
const { distinctColour, paletteColour } = await source("view/palette.ts");
const { withSample } = await source("engine/history.ts");

const written = (unit, written_unit, written_scale) => ({
  unit,
  written_unit,
  written_scale,
  choices: [],
});

test("a value is in the scenario's own unit, unless it is a time that reads badly in that", () => {
  const years = written("s", "year", YEAR);
  assert.equal(quantity(years, 10 * YEAR), "10 years");
  assert.equal(quantity(years, 2 * 86_400), "2 days");
  assert.equal(quantity(written("s", "s", 1), 1000), "1000 s");
  assert.equal(quantity(written("s", "s", 1), 86_400), "1 day");
  assert.equal(quantity(written("rad", "deg", Math.PI / 180), Math.PI / 4), "45 deg");
  assert.equal(quantity(written("/s", "/day", 1 / 86_400), 0.3 / 86_400), "0.3 /day");
  assert.equal(withUnit(" 5 ", ["year", YEAR]), "5 year");
  assert.equal(withUnit("5 day", ["year", YEAR]), "5 day");
  assert.equal(chosenDuration(500), "500 s");
  assert.equal(chosenDuration(1000 * 86_400), "1000 days");
  assert.equal(amount(Math.PI / 4, "rad"), "45 deg");
  assert.equal(amount(0.04, "m"), "4 cm");
});

test("a parameter is rewritten in place, however the file gives it", () => {
  for (const text of [
    "params:\n  a: 1 # kept\n  b: 2\ntitle: x\n",
    "params:\n  a: {value: 1, range: [0, 9]} # kept\n  b: 2\ntitle: x\n",
    "params:\n    a:\n        value: 1\n        doc: y # kept\n    b: 2\ntitle: x",
    "params:\n  a: {range: [0, 9]} # kept\n  b: 2\ntitle: x\n",
    "params: {b: 2,} # kept\ntitle: x\n",
    "title: x\nparams:\n  b: 2 # kept",
    "params:\n  b:\n    value: 2\n\n# kept\ntitle: x\n",
    '{"params": {"a": 1, "b": 2}, "title": "x"} # kept',
  ]) {
    const edited = withParameter(text, "a", "7 m");
    const { params, title } = parse(edited);
    assert.deepEqual(
      [params.a.value ?? params.a, params.b.value ?? params.b, title],
      ["7 m", 2, "x"],
      edited,
    );
    assert.match(edited, /# kept/);
  }
  assert.equal(withParameter("like: hunt\n", "a", "7"), "like: hunt\n\nparams:\n  a: 7\n");
  assert.equal(withParameter("params:\nlike: hunt\n", "a", "7"), "params:\n  a: 7\nlike: hunt\n");
  assert.equal(withValue("a: [1", ["a"], "2"), null);
});

test("no two marks are given one colour", () => {
  const colours = Array.from({ length: 60 }, (_, i) => paletteColour(i));
  assert.equal(new Set(colours).size, 60);
  assert.ok(colours.every((colour) => /^#[0-9a-f]{6}$/.test(colour)));
  assert.equal(distinctColour("#102030", ["#ff0000"]), "#102030");
  assert.notEqual(distinctColour("#102030", ["#112131"]), "#102030");
});

test("a visit stays on the chart however often its samples are thinned", () => {
  for (const visit of [1, 2, 501, 997, 998, 999]) {
    let all = [];
    for (let time = 0; time < 4000; time++)
      all = withSample(all, { time, peaks: [time === visit ? 9 : 0] });
    assert.ok(all.length < 1000);
    assert.equal(all.filter(({ peaks }) => peaks[0] === 9).length, 1, `at ${visit}`);
  }
});
