// Edits to the text of every shipped scenario, with no browser.
import assert from "node:assert/strict";
import { test } from "node:test";
import { engineOf, shipped } from "./engine.mjs";
import { source } from "./source.mjs";
import { native, randomFrom, write } from "./support.mjs";

const { edited } = await source("edit/gestures.ts");
const { changed, valueAt } = await source("edit/tree.ts");
const { ownDepthIn } = await source("edit/splice.ts");
const { listIn, typedOf } = await source("edit/writing.ts");
const { Spot } = await source("edit/spots.ts");

const engine = engineOf();
const gather = async (text) =>
  engine.gather({ scenario: "mine.yaml", files: new Map([["mine.yaml", Buffer.from(text)]]) });
const edit = (text, ...change) => edited(text, change, gather);

function pathsIn(value, path = []) {
  if (value === null || typeof value === "string") return [path];
  return [
    path,
    ...[...value.entries()].flatMap(([step, inner]) => pathsIn(inner, [...path, step])),
  ];
}

/** The lines of each that are left when those that they begin and end with in common are taken off. */
function differing(before, after) {
  const [a, b] = [before.split("\n"), after.split("\n")];
  while (a.length && b.length && a[0] === b[0]) [a.shift(), b.shift()];
  while (a.length && b.length && a.at(-1) === b.at(-1)) [a.pop(), b.pop()];
  return [a, b];
}

test("in every shipped scenario, an edit makes just its change, and touches only its own lines", async (t) => {
  let count = 0;
  for (const [index, [name, bytes]] of [...shipped].entries()) {
    const [text, random] = [String(bytes), randomFrom(index)];
    const tree = await gather(text);
    const paths = pathsIn(tree).filter((path) => path.length > 1);
    for (let round = 0; round < Number(process.env.ECOTONE_EDITS ?? 6); round++) {
      const path = paths[Math.floor(random() * paths.length)];
      const old = valueAt(tree, path);
      const own = ownDepthIn(text)(path) === path.length;
      const [at, value] =
        round % 3 === 0 && path.length > 2 && path[0] !== "params"
          ? [path, undefined]
          : old instanceof Map && path.length > 2
            ? [[...path, "novel"], "a, b: #c"]
            : [Array.isArray(old) ? [...path, old.length] : path, "max(7, 8)"];
      if (old instanceof Map && at === path && value) continue;
      const what = `${name}: ${at.join(".")} = ${value}`;
      const after = await edit(text, at, value).catch((error) =>
        assert.match(error.message, /&|anchor|alias|like/, what),
      );
      if (!after) continue;
      const [gone, come] = differing(text, after);
      const anchored = /&\w/.test(text) || /like:/.test(text);
      if (!anchored) assert.deepEqual(await gather(after), changed(tree, at, value), what);
      const found = valueAt(await gather(after), at);
      if (value) assert.equal(valueAt(found, ["value"]) ?? found, value, what);
      if (own && typeof old === "string" && value && !/[>|]-?$/.test(gone[0]))
        assert.deepEqual([gone.length, come.length], [1, 1], what);
      if (value && !own) assert.ok(gone.length <= 1, `${what}\n${gone.join("\n")}`);
      if (value)
        for (const comment of gone.join("\n").match(/ # .*/g) ?? [])
          assert.ok(come.join("\n").includes(comment), what);
      count++;
    }
  }
  t.diagnostic(`${count} edits`);
  assert.ok(count > 3 * shipped.size);
});

test("what is borrowed gets an override, and only a list or a place is copied", async () => {
  const text = "# mine\nlike: starter\n";
  const grazer = ["species", "grazer"];
  assert.equal(
    await edit(text, [...grazer, "senses", "herd", "range"], "9 m"),
    `${text}\nspecies:\n  grazer:\n    senses:\n      herd: {range: 9 m}\n`,
  );
  assert.match(await edit(text, [...grazer, "drives"]), /drives: null\n$/);
  assert.match(
    await edit(text, [...grazer, "place", "centre"], ["1", "2"]),
    /place: \{circle: 60 m, centre: \[1, 2\]\}\n$/,
  );
  const steering = await edit(text, [...grazer, "steer", 2, "weight"], "5");
  assert.equal(steering.match(/^ {6}- \{/gm).length, 6);
  assert.doesNotMatch(steering, /senses|motion/);
});

test("every key of every shipped scenario has a place in the forms, and a box gives back what it shows", async () => {
  const tables = engine.tables();
  const reached = (spot) => {
    if (!spot.given) return [];
    if (spot.kind !== "leaf")
      return (spot.kind === "record" ? spot.fields() : spot.members).flatMap(reached);
    if (Array.isArray(spot.value) && spot.value.length > 1)
      assert.deepEqual(listIn(typedOf(spot.value)), spot.value);
    return pathsIn(spot.value, spot.path).map(String);
  };
  for (const [name, bytes] of shipped) {
    const tree = await gather(String(bytes));
    const found = new Set(reached(Spot.root(tables, tree)));
    const missed = pathsIn(tree).filter(
      (path) => typeof valueAt(tree, path) === "string" && !found.has(String(path)),
    );
    assert.deepEqual(missed, [], name);
  }
});

const { borrowing, loansIn } = await source("edit/library.ts");
const { behavioursFor } = await source("edit/behaviours.ts");

async function withAll(text, changes) {
  for (const change of changes) text = await edit(text, ...change);
  return text;
}

function assertRuns(text) {
  const service = engineOf();
  service.open({
    sources: { scenario: "mine.yaml", files: new Map([["mine.yaml", Buffer.from(text)]]) },
    seed: "1",
    settings: [],
    guide: null,
  });
  const watch = { agent: null, layer: null, overlays: [], hash: false };
  assert.equal(
    service.advance({ steps: 2, time: Infinity, lead: null }, watch).failure,
    null,
    text,
  );
}

test("each species of the library runs in a new world, with what it brings along", async (t) => {
  const [loans, text] = [loansIn(shipped), "world: {size: 100 m, step: 0.2 s}\n"];
  for (const loan of loans)
    await t.test(loan.like, async () =>
      assertRuns(
        await withAll(text, await borrowing(loan, loan.name, loans, await gather(text), gather)),
      ),
    );
});

test("the ready-made behaviours run together, and make a chase", async () => {
  let text =
    "world: {size: 100 m, step: 0.2 s}\nspecies:\n  hare: {count: 30}\n  fox: {count: 2}\n";
  for (const [name, labels] of [
    ["hare", ["keeps together", "runs from fox", "wanders about"]],
    ["fox", ["wanders about", "chases hare", "kills hare"]],
  ])
    for (const label of labels) {
      const species = Spot.root(engine.tables(), await gather(text)).along(["species", name]);
      text = await withAll(text, behavioursFor(species, 100).get(label));
      assertRuns(text);
    }
  assert.ok(native(write("chase.yaml", text), "--steps=1500").events.kill > 0);
});
