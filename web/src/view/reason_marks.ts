// What the chosen animal senses and wants, drawn over the picture.
import type { Explanation, Point } from "../engine/types";
import { clamp } from "./maths";
import { along, arc, INK, type Pen } from "./pen";
import { type Reasons, reasonsOf } from "./reasons";
import type { Figure, Tableau } from "./tableau";

const ARROW_PIXELS = { least: 14, most: 110 };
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
function drawPulls(
  pen: Pen,
  { x, y }: Point,
  lift: number,
  from: Point,
  gap: number,
  pulls: Reasons["pulls"],
): void {
  const longest = Math.min(ARROW_PIXELS.most, pen.width / 6, pen.height / 5);
  const arrows = pulls.flatMap(({ name, colour, share, ...pull }) => {
    const near = along({ x, y }, Math.atan2(pull.y, pull.x), 1e-3);
    const ahead = pen.view.project(near.x, near.y, lift);
    if (!ahead) return [];
    const angle = Math.atan2(ahead.y - from.y, ahead.x - from.x);
    const tip = along(
      from,
      angle,
      gap + ARROW_PIXELS.least + share * (longest - ARROW_PIXELS.least),
    );
    pen.arrow(along(from, angle, gap + 2), tip, colour);
    return share < LEAST_LABELLED_SHARE ? [] : [{ name, tip, angle, colour }];
  });
  for (const { name, tip, angle, colour } of arrows) {
    const clear = pen.context.measureText(name).width / 2 + 16;
    pen.label(name, { x: along(tip, angle, clear).x, y: along(tip, angle, 18).y }, colour);
  }
}

/** The ring goes round the body, and the arrows start from that, so that neither hides it. */
export function drawReasons(pen: Pen, tableau: Tableau, figure: Figure, why: Explanation): void {
  const { senses, pulls } = reasonsOf(why);
  const { x, y, crowd, row } = figure;
  const { altitude, length, height } = crowd.look;
  const metres = pen.view.metresAPixel(x, y, altitude);
  const size = crowd.size(row) * tableau.magnifier(crowd)(crowd.size(row), metres);
  const middle = pen.view.project(x, y, altitude + (size * height) / 2);
  const radius = clamp((0.65 * size * Math.max(length, height)) / metres, 9, pen.height / 3);
  for (const sense of senses) drawSense(pen, figure, sense);
  if (middle) drawPulls(pen, { x, y }, altitude + (size * height) / 2, middle, radius + 2, pulls);
  pen.ring(middle, radius, "#fff");
  pen.ring(middle, radius + 2, INK);
}
