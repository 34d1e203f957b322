// Outlines one unit long, so that species differ on the map by more than colour.

/** These point east. */
const ANIMALS = [
  "M.5 0Q.2 -.3 -.25 -.26Q-.5 -.2 -.5 0Q-.5 .2 -.25 .26Q.2 .3 .5 0Z",
  "M.6 0L-.5 -.4L-.25 0L-.5 .4Z",
  "M.55 0L0 -.35L-.55 0L0 .35Z",
  "M.55 0L.15 -.3H-.45V.3H.15Z",
  "M.6 0L.1 -.15L-.1 -.5L-.2 -.15L-.55 -.1V.1L-.2 .15L-.1 .5L.1 .15Z",
  "M.5 0L-.4 -.45V.45Z",
];

/** A round outline whose corners lie at these distances in turn. */
function rosette(corners: number, ...radii: number[]): string {
  const points = Array.from({ length: corners }, (_, i) => {
    const [angle, radius] = [(2 * Math.PI * i) / corners, radii[i % radii.length]];
    return `${(radius * Math.cos(angle)).toFixed(3)} ${(radius * Math.sin(angle)).toFixed(3)}`;
  });
  return `M${points.join("L")}Z`;
}

/** Each covers about the disc that the plant or the obstacle does. */
const SCENERY = [
  "M.5 0A.5 .5 0 0 0 -.5 0A.5 .5 0 0 0 .5 0Z",
  rosette(12, 0.6, 0.34),
  rosette(4, 0.6),
  rosette(8, 0.64, 0.3),
  rosette(5, 0.56),
  rosette(24, 0.56, 0.42),
  rosette(6, 0.64, 0.3),
];

/** `rank` counts among the species of its own kind. */
export function glyphOf(scenery: boolean, rank: number): string {
  const all = scenery ? SCENERY : ANIMALS;
  return all[rank % all.length];
}
