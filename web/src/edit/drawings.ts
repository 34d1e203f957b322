// Adding a drawing, and setting its scale from two points.
import type { Drawing } from "../engine/scenery";
import type { Point } from "../engine/types";
import type { Change } from "./gestures";
import { written } from "./shapes";
import type { Spot } from "./spots";
import { mapping, valueAt } from "./tree";

/** A world with no size of its own is as large as its drawings. */
function unsizing(root: Spot): Change[] {
  const size = root.along(["world", "size"]);
  return size.given ? [size.removal()] : [];
}

/** The first is fitted into the world, and each later one lies east of it. */
export function addingDrawing(root: Spot, file: string, width: number): Change[] {
  const all = root.along(["drawings"]);
  const { length } = all.members;
  const added = all
    .member(length)
    .setTo(mapping({ file, width: written(Math.floor(100 * width) / 100) }));
  return [added, ...(length ? unsizing(root) : [])];
}

/** `apart` is the true distance between the points, which are on that drawing. */
export function scaling(
  root: Spot,
  index: number,
  { x, y, height, unit }: Drawing,
  points: Point[],
  apart: string,
): Change[] {
  const own = root.along(["drawings", index]);
  const between = points.map((point) =>
    [point.x - x, y + height - point.y].map((metres) => String(Math.round(metres / unit))),
  );
  const kept = ["file", "at"].flatMap((key) =>
    valueAt(own.value, [key]) ? [[key, valueAt(own.value, [key])]] : [],
  );
  return [own.setTo(mapping({ ...Object.fromEntries(kept), between, apart })), ...unsizing(root)];
}
