// What can be drawn on the map, and the edit that each drawing is.
import type { Path, Value } from "../engine/forms";
import { Problem } from "../engine/problem";
import type { Drawing } from "../engine/scenery";
import type { Point } from "../engine/types";
import { figure, spaced } from "../text/words";
import { scaling } from "./drawings";
import type { Change } from "./gestures";
import { boxOf, formOfFeature, pairOf, type Shape, written } from "./shapes";
import type { Spot } from "./spots";
import { mapping, valueAt } from "./tree";

type Stroke = [trail: Path, ...changes: Change[]];

export interface Pencil {
  label: string;
  form: Shape["form"];
  /** What the user types before drawing, if anything. */
  asks?: string;
  /** Its points do not snap to a grid. */
  exact?: boolean;
  /** Gives the trail of the record that it makes, and the edits. */
  draw(points: Point[], answer: string): Stroke;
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

const put = (spot: Spot, value: Value): Stroke => [spot.trail, spot.setTo(value)];

const append = (list: Spot, value: Value): Stroke => put(list.member(list.members.length), value);

function unused(all: Spot, stem: string): Spot {
  let number = 1;
  while (all.member(`${stem}_${number}`).given) number++;
  return all.member(`${stem}_${number}`);
}

/** A hill's top or a pond's bed is a zone, so that it can be moved. The ground slopes away from that. */
function newRelief(root: Spot, kind: "hill" | "pond", points: Point[]): Stroke {
  const zone = unused(root.along(["zones"]), kind);
  const radius = Number(
    figure(Math.hypot(points[1].x - points[0].x, points[1].y - points[0].y), 1),
  );
  const size = kind === "hill" ? radius / 2 : radius / 5;
  const term = `${written(size)} * exp(-(${zone.step}.distance / ${written(radius)}) ^ 2)`;
  const [height, water] = ["height", "water"].map((key) => root.along(["terrain", key]));
  const before = height.value ?? (root.along(["terrain", "file"]).given ? "value" : "");
  const sum =
    kind === "hill" ? [before, term].filter(Boolean).join(" + ") : `${before} - ${term}`.trim();
  const flooding: Change[] =
    kind === "pond" && !water.given ? [[water.path, written(-0.9 * size)]] : [];
  return [["terrain"], zone.setTo(area("circle", points)), height.setTo(sum), ...flooding];
}

/** A painted layer is 1 inside any of its patches, each of which is a zone. */
function newPatch(root: Spot, layer: Spot, points: Point[]): Stroke {
  const zone = unused(root.along(["zones"]), `${layer.step}_patch`);
  const formula = [valueAt(layer.value, ["formula"]), `${zone.step}.inside`]
    .filter(Boolean)
    .join(" or ");
  return [
    layer.trail,
    zone.setTo(mapping({ polygon: points.map((point) => pairOf(point)) })),
    [[...layer.path, "formula"], formula],
  ];
}

const paintedLayers = (root: Spot): Spot[] =>
  root
    .along(["layers"])
    .members.filter(({ value }) =>
      /^\w+\.inside( or \w+\.inside)*$/.test(String(valueAt(value, ["formula"]))),
    );

/** A zone that is deleted takes its hill, pond or patch with it. */
export function erasing(root: Spot, shape: Shape): Change[] {
  const [section, zone] = shape.spot.trail;
  if (section !== "zones") return [shape.removal()];
  const height = root.along(["terrain", "height"]);
  const term = new RegExp(
    `(^|^- | [-+] )[\\d.]+ m \\* exp\\(-\\(${zone}\\.distance / [\\d.]+ m\\) \\^ 2\\)`,
  );
  const level =
    String(height.value)
      .replace(term, "")
      .replace(/^ (\+ )?/, "") || "0";
  const patches = paintedLayers(root).flatMap((layer): Change[] => {
    const all = String(valueAt(layer.value, ["formula"])).split(" or ");
    const rest = all.filter((patch) => patch !== `${zone}.inside`);
    if (rest.length === all.length) return [];
    return [rest.length ? [[...layer.path, "formula"], rest.join(" or ")] : layer.removal()];
  });
  return [
    shape.removal(),
    ...patches,
    ...(term.test(String(height.value)) ? [height.setTo(level)] : []),
  ];
}

/** Another goes into the device's list of places, if it has one. */
function newDevice(place: Spot, point: Point): Stroke {
  const listed = place.members.find(({ value }) => Array.isArray(valueAt(value, ["list", 0])));
  if (!listed) return append(place, mapping({ list: [pairOf(point)] }));
  const { length } = valueAt(listed.value, ["list"]) as Value[];
  return [place.parent?.trail ?? [], [[...listed.path, "list", length], pairOf(point)]];
}

function scalePencil(root: Spot, drawings: Drawing[]): Pencil {
  const draw = (points: Point[], apart: string): Stroke => {
    const [{ x, y }] = points;
    const index = drawings.findLastIndex(
      (own) => x >= own.x && x <= own.x + own.width && y >= own.y && y <= own.y + own.height,
    );
    if (index < 0) throw new Problem("drag along something on the drawing whose length you know");
    return [["drawings", index], ...scaling(root, index, drawings[index], points, apart)];
  };
  return { label: "scale of a drawing", form: "line", asks: "True length", exact: true, draw };
}

/** For those that the scenario has the section for. */
function namingPencils(root: Spot): Pencil[] {
  const named = (label: string, draw: (name: string, at: Value) => Stroke): Pencil => ({
    label,
    form: "point",
    asks: "Name",
    draw: ([point], name) => draw(name, pairOf(point)),
  });
  const part = (key: string) =>
    named(`building: name a ${key}`, (name, at) => [
      ["building"],
      root.along(["building", `${key}s`, name]).setTo(at),
    ]);
  const place = named("guide's place", (name, at) =>
    put(root.along(["story", "places", name.replace(/\s+/g, "_")]), mapping({ at, name })),
  );
  return [
    ...(root.along(["building"]).given ? [part("room"), part("storey")] : []),
    ...(root.along(["story"]).given ? [place] : []),
  ];
}

export function pencilsFor(root: Spot, drawings: Drawing[] = []): Pencil[] {
  const at = (...trail: Path) => root.along(trail);
  const areas = (label: string, draw: (value: Value) => Stroke) =>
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
    ...areas("zone", (value) => put(unused(at("zones"), "zone"), value)),
    ...(["hill", "pond"] as const).map(
      (kind): Pencil => ({
        label: kind,
        form: "circle",
        draw: (points) => newRelief(root, kind, points),
      }),
    ),
    ...[...paintedLayers(root), unused(at("layers"), "layer")].map(
      (layer): Pencil => ({
        label: `paint ${spaced(String(layer.step))}`,
        form: "polygon",
        draw: (points) => newPatch(root, layer, points),
      }),
    ),
    ...areas("arena's obstruction", (value) => append(at("arena", "obstructions"), value)),
    ...at("species").members.flatMap(({ step }) =>
      areas(`where ${spaced(String(step))} starts`, (value) =>
        put(at("species", step, "place"), value),
      ),
    ),
    ...features.parts.map(
      ({ keys: [{ name }] }): Pencil => ({
        label: `building: ${spaced(name)}`,
        form: formOfFeature(name),
        draw: (points) =>
          append(features, mapping({ [name]: points.map((point) => pairOf(point)) })),
      }),
    ),
    ...namingPencils(root),
    ...(drawings.length ? [scalePencil(root, drawings)] : []),
    ...at("devices").members.map(
      ({ step }): Pencil => ({
        label: `device: ${spaced(String(step))}`,
        form: "point",
        draw: ([point]) => newDevice(at("devices", step, "place"), point),
      }),
    ),
  ];
}
