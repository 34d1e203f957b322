// What the chosen animal senses and wants, drawn over the picture.
import type { Explanation, Point } from "../engine/types";
import { along, arc, INK, type Pen } from "./pen";
import { type Reasons, reasonsOf } from "./reasons";
import type { Figure } from "./tableau";

const ARROW_PIXELS = { least: 24, most: 120 };
const LEAST_LABELLED_SHARE = 0.2;

function drawSense(pen: Pen, figure: Figure, sense: Reasons["senses"][number]): void {
  const { name, colour, range, angle, count } = sense;
  const lift = figure.crowd.look.altitude;
  const focus = { x: figure.x + sense.x, y: figure.y + sense.y };
  if (count) pen.stroke(pen.path([figure, focus], lift), colour, 1.5, [2, 4]);
  if (!(range > 0 && Number.isFinite(range))) return;
  const rim = arc(figure, range, figure.heading - angle / 2, angle);
  const points = angle < 6.28 ? [figure, ...rim, figure] : rim;
  const path = pen.path(points, lift);
  pen.context.fillStyle = `${colour}1c`;
  if (points.every(({ x, y }) => pen.view.project(x, y, lift))) pen.context.fill(path);
  pen.stroke(path, colour, 1.5);
  const [centre, front] = [figure, rim[32]].map(({ x, y }) => pen.view.project(x, y, lift));
  if (centre && front && Math.hypot(front.x - centre.x, front.y - centre.y) > 50)
    pen.label(name, front, colour);
}

/** Lengths are in pixels, so that an arrow that points away from the eye is not lost. */
function drawPulls(pen: Pen, { x, y, crowd }: Figure, from: Point, pulls: Reasons["pulls"]): void {
  const longest = Math.min(ARROW_PIXELS.most, pen.width / 5, pen.height / 4);
  const arrows = pulls.flatMap(({ name, colour, share, ...pull }) => {
    const near = along({ x, y }, Math.atan2(pull.y, pull.x), 1e-3);
    const ahead = pen.view.project(near.x, near.y, crowd.look.altitude);
    if (!ahead) return [];
    const angle = Math.atan2(ahead.y - from.y, ahead.x - from.x);
    const tip = along(from, angle, ARROW_PIXELS.least + share * (longest - ARROW_PIXELS.least));
    pen.arrow(along(from, angle, 12), tip, colour);
    return share < LEAST_LABELLED_SHARE ? [] : [{ name, tip, angle, colour }];
  });
  for (const { name, tip, angle, colour } of arrows) {
    const clear = pen.context.measureText(name).width / 2 + 16;
    pen.label(name, { x: along(tip, angle, clear).x, y: along(tip, angle, 18).y }, colour);
  }
}

export function drawReasons(pen: Pen, figure: Figure, why: Explanation): void {
  const { senses, pulls } = reasonsOf(why);
  const pixel = pen.view.project(figure.x, figure.y, figure.crowd.look.altitude);
  for (const sense of senses) drawSense(pen, figure, sense);
  if (pixel) drawPulls(pen, figure, pixel, pulls);
  pen.ring(pixel, 9, "#fff");
  pen.ring(pixel, 11, INK);
}
