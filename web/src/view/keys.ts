// A key for each kind of mark that is in the picture.
import { spaced } from "../text/words";
import { WALLS, WATER } from "./map";
import { KILL_COLOUR, RECORDED, type Showing } from "./marks";
import { OWNERS } from "./overlays";
import type { Tableau } from "./tableau";

export interface Key {
  label: string;
  /** An outline one unit across. */
  sign: string;
  /** Several, where each animal's marks have a colour of their own. */
  colours: string[];
  count?: number;
}

const circle = (r: number): string => `M${r} 0A${r} ${r} 0 0 0 -${r} 0A${r} ${r} 0 0 0 ${r} 0Z`;

export const SIGNS = {
  box: "M-.45 -.45H.45V.45H-.45Z",
  line: "M-.6 -.1H.6V.1H-.6Z",
  dashes: "M-.6 -.1H-.15V.1H-.6ZM.15 -.1H.6V.1H.15Z",
  dot: circle(0.25),
  ring: circle(0.55) + circle(0.38),
  ripple: circle(0.55) + circle(0.45) + circle(0.3) + circle(0.2),
  gauge: "M-.6 -.22H.6V.22H-.6ZM.1 -.12H.5V.12H.1Z",
  wall: "M-.6 -.2H.6V.2H-.6Z",
  trail: "M-.6 .3Q0 .3 .6 -.4L.6 -.15Q0 .45 -.6 .38Z",
};

const key = (label: string, sign: string, colour: string): Key => ({
  label,
  sign,
  colours: [colour],
});

/** Animals come first, with their numbers. Life stages with colours of their own have keys too. */
function speciesKeys({ crowds, frame }: Tableau): Key[] {
  const present = crowds.filter(({ seen }, i) => seen || frame.arrivals[i] < Infinity);
  return present
    .toSorted((a, b) => Number(b.species.moves) - Number(a.species.moves))
    .flatMap(({ species, look, count }) => [
      {
        ...key(spaced(species.name), look.glyph, species.colour),
        count: !look.scenery || species.plant ? count : undefined,
      },
      ...species.stages.flatMap(({ name }, i) =>
        look.colours[i] === species.colour
          ? []
          : key(`${spaced(species.name)}: ${spaced(name)}`, look.glyph, look.colours[i]),
      ),
    ]);
}

function overlayKeys(tableau: Tableau): Key[] {
  const { frame, walls } = tableau;
  return [...frame.overlays, ...(walls ? [walls] : [])]
    .flatMap(({ kinds }) => kinds.filter((kind) => !tableau.isSpecies(kind)))
    .map(({ label, shape, colour }) =>
      colour
        ? key(label, SIGNS[shape], colour)
        : { label: `${label}, by owner`, sign: SIGNS[shape], colours: OWNERS.slice(0, 2) },
    );
}

/** `flat` is for the map. In 3D, water and walls look like what they are. */
export function keysOf(tableau: Tableau, showing: Showing, flat: boolean): Key[] {
  const { model, frame, relief, outlines } = tableau;
  const { walls, events, building } = frame.about;
  const moving = tableau.crowds.filter(({ species, count }) => species.moves && count);
  const all = [
    ...speciesKeys(tableau),
    ...overlayKeys(tableau),
    ...(showing.outlines ? outlines : []).map(({ name, colour }) =>
      key(spaced(name), SIGNS.line, colour),
    ),
    ...moving.map(
      ({ species: { gauge }, look }) => gauge && key(spaced(gauge), SIGNS.gauge, look.gaugeColour),
    ),
    showing.trails && {
      label: "trails",
      sign: SIGNS.trail,
      colours: moving.slice(0, 2).map(({ species }) => species.colour),
    },
    showing.zones && tableau.shapedZones.length && key("zones", SIGNS.dashes, "#fff"),
    showing.recording && key(showing.recording.name, SIGNS.ring, RECORDED.colour),
    events[model.events.indexOf("kill")] && key("a kill", SIGNS.ripple, KILL_COLOUR),
    flat && relief.hasWater && key("water", SIGNS.box, WATER.shallow),
    flat &&
      !building &&
      walls.some(({ opaque }) => opaque) &&
      key("wall", SIGNS.wall, WALLS.opaque),
    flat && walls.some(({ opaque }) => !opaque) && key("fence", SIGNS.wall, WALLS.clear),
  ].filter((entry) => !!entry) as Key[];
  return [...new Map(all.map((entry) => [entry.label + entry.sign, entry])).values()];
}
