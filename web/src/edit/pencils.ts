// What can be drawn on the map, and the edit that each drawing is.
import type { Path, Value } from "../engine/forms";
import type { Point } from "../engine/types";
import { figure, spaced } from "../text/words";
import type { Change } from "./gestures";
import { boxOf, pairOf, type Shape, written } from "./shapes";
import type { Spot } from "./spots";
import { mapping, valueAt } from "./tree";

export interface Pencil {
  label: string;
  form: Shape["form"];
  /** Gives the edit, and the trail of the record that it makes. */
  draw(points: Point[]): [Change, Path];
}

function area(form: "box" | "circle", points: Point[]): Value {
  const { centre, size } = boxOf(points);
  return form === "box"
    ? mapping({ box: pairOf(size), centre: pairOf(centre) })
    : mapping({
        circle: written(Number(figure(Math.hypot(size.x, size.y), 2))),
        centre: pairOf(points[0]),
      });
}

const put = (spot: Spot, value: Value): [Change, Path] => [spot.setTo(value), spot.trail];

const append = (list: Spot, value: Value): [Change, Path] =>
  put(list.member(list.members.length), value);

function newZone(zones: Spot, value: Value): [Change, Path] {
  let number = 1;
  while (zones.member(`zone_${number}`).given) number++;
  return put(zones.member(`zone_${number}`), value);
}

/** Another goes into the device's list of places, if it has one. */
function newDevice(place: Spot, point: Point): [Change, Path] {
  const listed = place.members.find(({ value }) => Array.isArray(valueAt(value, ["list", 0])));
  if (!listed) return append(place, mapping({ list: [pairOf(point)] }));
  const { length } = valueAt(listed.value, ["list"]) as Value[];
  return [[[...listed.path, "list", length], pairOf(point)], place.parent?.trail ?? []];
}

export function pencilsFor(root: Spot): Pencil[] {
  const at = (...trail: Path) => root.along(trail);
  const areas = (label: string, draw: (value: Value) => [Change, Path]) =>
    (["box", "circle"] as const).map(
      (form): Pencil => ({
        label: `${label} (${form})`,
        form,
        draw: (points) => draw(area(form, points)),
      }),
    );
  const features = at("building", "shapes");
  return [
    {
      label: "wall",
      form: "line",
      draw: (points) =>
        append(at("walls"), mapping({ along: points.map((point) => pairOf(point)) })),
    },
    ...areas("zone", (value) => newZone(at("zones"), value)),
    ...areas("arena's obstruction", (value) => append(at("arena", "obstructions"), value)),
    ...at("species").members.flatMap(({ step }) =>
      areas(`where ${spaced(String(step))} starts`, (value) =>
        put(at("species", step, "place"), value),
      ),
    ),
    ...features.parts.map(
      ({ keys: [{ name }] }): Pencil => ({
        label: `building: ${name}`,
        form: "box",
        draw: (points) =>
          append(features, mapping({ [name]: points.map((point) => pairOf(point)) })),
      }),
    ),
    ...at("devices").members.map(
      ({ step }): Pencil => ({
        label: `device: ${spaced(String(step))}`,
        form: "point",
        draw: ([point]) => newDevice(at("devices", step, "place"), point),
      }),
    ),
  ];
}
