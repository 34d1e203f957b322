// The geometry of a drag on the drawing board.
import type { Pencil } from "../../edit/pencils";
import type { Shape } from "../../edit/shapes";
import type { Point } from "../../engine/types";

/** A shape is being dragged, by one of its points or whole; or with no shape, a new one drawn. */
export interface Drag {
  shape?: number;
  handle?: number;
  from: Point;
  to: Point;
  /** The way that it went, for a shape that is drawn freehand. */
  way: Point[];
}

/** 1, 2 or 5 times a power of ten, and some pixels wide. */
export function gridAt(scale: number): number {
  const power = 10 ** Math.floor(Math.log10(4 / scale));
  return power * ([1, 2, 5].find((times) => times * power >= 4 / scale) ?? 10);
}

export function draggedTo(drag: Drag, to: Point, spacing: number): Drag {
  const last = drag.way[drag.way.length - 1];
  return {
    ...drag,
    to,
    way: Math.hypot(to.x - last.x, to.y - last.y) < spacing ? drag.way : [...drag.way, to],
  };
}

export const drawnBy = ({ form }: Pencil, { from, to, way }: Drag): Point[] =>
  form === "polygon" ? way : [from, to];

export function dragged({ form, points }: Shape, { handle, from, to }: Drag): Point[] {
  const whole = handle === undefined || (form === "circle" && handle === 0);
  return points.map((point, i) =>
    whole ? { x: point.x + to.x - from.x, y: point.y + to.y - from.y } : i === handle ? to : point,
  );
}

/** In pixels. */
export function outlineOf(form: Shape["form"], [a, b = a, ...rest]: Point[]): string {
  const radius = form === "point" ? 6 : Math.hypot(b.x - a.x, b.y - a.y);
  if (form === "box") return `M${a.x} ${a.y}H${b.x}V${b.y}H${a.x}Z`;
  if (form === "circle" || form === "point")
    return `M${a.x - radius} ${a.y}a${radius} ${radius} 0 0 0 ${2 * radius} 0a${radius} ${radius} 0 0 0 ${-2 * radius} 0`;
  return `M${[a, b, ...rest].map(({ x, y }) => `${x} ${y}`).join("L")}${form === "polygon" ? "Z" : ""}`;
}
