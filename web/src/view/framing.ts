// What a scenario is about, and from where that can be seen.
import type { Point } from "../engine/types";
import type { Crowd } from "./crowd";
import type { Tableau } from "./tableau";

const MOST_PLACES = 200;
/** The tangent of the angle from the middle of the picture that is clear of its tools. */
const INNER_VIEW = 0.36;

/** The commonest animals, and then the others that they notice or are noticed by. */
export function castOf({ crowds }: Tableau): Crowd[] {
  const animals = crowds.filter(({ species, count }) => species.moves && count);
  const [main, ...rest] = animals.sort((a, b) => b.count - a.count);
  const notices = (a: Crowd, b: Crowd) => a.species.noticed.includes(crowds.indexOf(b));
  return main
    ? [main, ...rest.filter((crowd) => notices(main, crowd) || notices(crowd, main))]
    : [];
}

/** Of a large crowd, a sample. */
export function placesOf({ shown: { x, y }, count }: Crowd): Point[] {
  const stride = Math.ceil(count / MOST_PLACES);
  return Array.from({ length: Math.ceil(count / stride) }, (_, i) => ({
    x: x[i * stride],
    y: y[i * stride],
  }));
}

export const meanOf = (points: Point[]): Point => ({
  x: points.reduce((sum, { x }) => sum + x, 0) / points.length,
  y: points.reduce((sum, { y }) => sum + y, 0) / points.length,
});

export const gap = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);

/** The least distance from which places on level ground are well inside the picture. */
function distanceToSee(places: Point[], centre: Point, bearing: number, dip: number): number {
  const [cos, sin] = [Math.cos(bearing), Math.sin(bearing)];
  const needed = places.map(({ x, y }) => {
    const ahead = (x - centre.x) * cos + (y - centre.y) * sin;
    const aside = (x - centre.x) * sin - (y - centre.y) * cos;
    const offCentre = Math.max(Math.abs(aside), Math.abs(ahead) * Math.sin(dip));
    return offCentre / INNER_VIEW - ahead * Math.cos(dip);
  });
  return Math.max(...needed);
}

/**
 * Takes in the lesser parts of the cast, and the two thirds of the commonest animals that are nearest
 * to them; or with no others, nearest to where the viewer looks, so that it stays with one flock.
 */
export function shotOf(
  [main, ...others]: Crowd[],
  from: Point & { bearing: number; dip: number },
): Point & { distance: number } {
  const few = others.flatMap(placesOf);
  const anchor = few.length ? meanOf(few) : from;
  const herd = placesOf(main).sort((a, b) => gap(a, anchor) - gap(b, anchor));
  const near = herd.slice(0, Math.ceil((2 * herd.length) / 3));
  const centre = few.length ? meanOf([meanOf(near), meanOf(near), anchor]) : meanOf(near);
  return { ...centre, distance: distanceToSee([...near, ...few], centre, from.bearing, from.dip) };
}
