// What a scenario puts on the ground, as shapes that can be moved and resized. Only those that are
// written in plain lengths count, since a formula cannot be dragged.
import { FORMS, type Value } from "../engine/forms";
import type { Point } from "../engine/types";
import { figure } from "../text/words";
import type { Change } from "./gestures";
import type { Spot } from "./spots";
import { valueAt } from "./tree";

const METRES: Record<string, number> = { "": 1, m: 1, cm: 0.01, mm: 0.001, km: 1000 };

export interface Shape {
  /** The record that it is, or is part of. */
  spot: Spot;
  /** A box has two opposite corners; a circle, its centre and a point of its rim. */
  form: "box" | "circle" | "line" | "polygon" | "point";
  points: Point[];
  /** The edits that put its points there. */
  movedTo(points: Point[]): Change[];
  removal(): Change;
}

const partsOf = (value: Value | undefined) =>
  typeof value === "string" ? value.match(/^(-?[\d.]+)\s*([a-z]*)$/) : null;

function metresIn(value: Value | undefined): number {
  const [, number, unit] = partsOf(value) ?? [];
  return Number(number) * METRES[unit];
}

/** In the unit that it was written in before, if any. */
export function written(metres: number, before?: Value): string {
  const unit = partsOf(before)?.[2] ?? "m";
  return `${figure(metres / METRES[unit], 6)} ${unit}`.trim();
}

export const pairOf = ({ x, y }: Point, before?: Value): Value =>
  [x, y].map((metres, i) => written(metres, valueAt(before, [i])));

function pointIn(value: Value | undefined): Point {
  const [x, y] = Array.isArray(value) ? value : [value, value];
  return { x: metresIn(x), y: metresIn(y) };
}

export function boxOf([a, b]: Point[]): { centre: Point; size: Point } {
  return {
    centre: { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 },
    size: { x: Math.abs(a.x - b.x), y: Math.abs(a.y - b.y) },
  };
}

/** A box or a circle. `middle` is that of the world, which is their default. */
function areaOf(spot: Spot, middle: Point): Shape[] {
  const field = (name: string) => spot.fields().find(({ step }) => step === name) as Spot;
  const [size] = spot.fields();
  const anchor = field("corner")?.given ? field("corner") : field("centre");
  const at = anchor.given ? pointIn(anchor.value) : middle;
  const { x, y } = pointIn(size.value);
  const share = anchor.step === "corner" ? 0 : 0.5;
  const round = size.step !== "box";
  const first = round ? at : { x: at.x - share * x, y: at.y - share * y };
  const movedTo = ([a, b]: Point[]): Change[] => {
    const { centre, size: sides } = boxOf([a, b]);
    const origin = round ? a : share ? centre : { x: Math.min(a.x, b.x), y: Math.min(a.y, b.y) };
    const extent = round
      ? written(Number(figure(Math.hypot(sides.x, sides.y))), size.value)
      : pairOf(sides, size.value);
    const resized = Math.hypot(pointIn(extent).x - x, pointIn(extent).y - y) > 1e-6 * x;
    return [...(resized ? [size.setTo(extent)] : []), anchor.setTo(pairOf(origin, anchor.value))];
  };
  const points = [first, { x: first.x + x, y: first.y + (round ? 0 : y) }];
  return [{ spot, form: round ? "circle" : "box", points, movedTo, removal: () => spot.removal() }];
}

/** `each` is how many of the key's pairs make one shape. */
function pairsOf(spot: Spot, field: Spot, form: Shape["form"], each = Infinity): Shape[] {
  const lone = !Array.isArray(valueAt(field.value, [0]));
  const pairs = (lone ? [field.value] : field.value) as Value[];
  const size = Math.min(each, pairs.length);
  return Array.from({ length: Math.floor(pairs.length / size) }, (_, i) => {
    const first = i * size;
    const others = pairs.filter((_, at) => at < first || at >= first + size);
    return {
      spot,
      form,
      points: pairs.slice(first, first + size).map(pointIn),
      movedTo: (points) =>
        points.map(
          (point, at): Change => [
            [...field.path, ...(lone ? [] : [first + at])],
            pairOf(point, pairs[first + at]),
          ],
        ),
      removal: () => (others.length ? field.setTo(others) : spot.removal()),
    };
  });
}

export const formOfFeature = (name: string): "line" | "box" =>
  ["wall_line", "stairs", "riser", "void"].includes(name) ? "line" : "box";

function shapesOfRecord(spot: Spot, middle: Point): Shape[] {
  const [first] = spot.fields();
  if (!first?.given) return [];
  if (["box", "circle", "ring"].includes(first.key.name)) return areaOf(spot, middle);
  if (!(first.key.forms & FORMS.pair) || first.key.unit !== "m") return [];
  if (spot.table.name === "building feature")
    return pairsOf(
      spot,
      first,
      formOfFeature(first.key.name),
      first.key.name === "wall_line" ? Infinity : 2,
    );
  if (first.key.name === "polygon") return pairsOf(spot, first, "polygon");
  if (first.key.name === "along")
    return pairsOf(spot, first, valueAt(spot.value, ["closed"]) === "true" ? "polygon" : "line");
  return ["point", "at", "list"].includes(first.key.name) ? pairsOf(spot, first, "point", 1) : [];
}

export function shapesIn(spot: Spot, middle: Point): Shape[] {
  if (!spot.given || spot.kind === "leaf") return [];
  const own = spot.kind === "record" ? shapesOfRecord(spot, middle) : [];
  const inner = spot.kind === "record" ? spot.fields() : spot.members;
  return [
    ...own.filter(({ points }) => points.every(({ x, y }) => Number.isFinite(x + y))),
    ...inner.flatMap((one) => shapesIn(one, middle)),
  ];
}
