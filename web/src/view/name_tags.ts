// Names for the animals that would be missed: a few among many, and those that are out of the picture.
import { spaced } from "../text/words";
import type { Crowd } from "./crowd";
import { castOf, gap, placesOf } from "./framing";
import type { Gaze } from "./gaze";
import { along, type Pen } from "./pen";
import type { Tableau } from "./tableau";

const FEW = 12;
/** One that is this long, without being magnified, needs no name. */
const PLAIN_PIXELS = 40;
/** The tools and the legend lie along the edges. */
const MARGIN = { x: 80, y: 110 };

function pointTo(pen: Pen, crowd: Crowd, gaze: Gaze): void {
  const { name, colour } = crowd.species;
  const places = placesOf(crowd);
  const seen = places.some(({ x, y }) => pen.shows(pen.view.project(x, y, crowd.look.altitude)));
  if (seen || places.length < crowd.count) return;
  const { x, y } = places.reduce((a, b) => (gap(a, gaze) < gap(b, gaze) ? a : b));
  const ahead = pen.view.scale ? Math.PI / 2 : gaze.bearing;
  const angle = ahead - Math.PI / 2 - Math.atan2(y - gaze.y, x - gaze.x);
  const centre = { x: pen.width / 2, y: pen.height / 2 };
  const reach = Math.min(
    (centre.x - MARGIN.x) / Math.abs(Math.cos(angle)),
    Math.max(centre.y - MARGIN.y, centre.y / 2) / Math.abs(Math.sin(angle)),
  );
  const middle = along(centre, angle, reach + 17);
  pen.arrow(along(middle, angle, -9), along(middle, angle, 9), colour);
  pen.label(spaced(name), { x: middle.x, y: middle.y + (Math.sin(angle) > 0 ? -24 : 24) }, colour);
}

/** The tag stays with the oldest that is in the picture. */
function tag(pen: Pen, tableau: Tableau, crowd: Crowd): void {
  const { shown, look, species, population } = crowd;
  const [row] = [...population.ids.keys()]
    .filter((i) => pen.shows(pen.view.project(shown.x[i], shown.y[i], look.altitude)))
    .sort((a, b) => population.ids[a] - population.ids[b]);
  if (row === undefined) return;
  const [x, y, size] = [shown.x[row], shown.y[row], crowd.size(row)];
  const metres = pen.view.metresAPixel(x, y, look.altitude);
  const height = size * look.height * tableau.magnifier(crowd)(size, metres);
  const top = pen.view.project(x, y, look.altitude + height);
  if (top && (size * Math.max(look.length, look.height)) / metres < PLAIN_PIXELS)
    pen.label(spaced(species.name), { x: top.x, y: top.y - 26 }, species.colour);
}

export function drawNames(pen: Pen, tableau: Tableau, gaze: Gaze): void {
  const animals = tableau.crowds.filter(({ species, count }) => species.moves && count);
  for (const crowd of castOf(tableau)) pointTo(pen, crowd, gaze);
  for (const crowd of animals)
    if (crowd.count <= FEW && animals.length > 1) tag(pen, tableau, crowd);
}
