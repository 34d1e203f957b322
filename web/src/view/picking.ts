// Which agent is at a pixel: any part of its body as it is drawn, or failing that one that is near.
import type { Agent, Point } from "../engine/types";
import type { Crowd } from "./crowd";
import type { Triple } from "./designs";
import type { Tableau } from "./tableau";
import type { View } from "./view";

/** A finger is about this wide. */
export const NEAR_PIXELS = 22;

interface Aim {
  /** Pixels from the body; 0 on it. */
  gap: number;
  /** From its middle, as a share of its width on the screen. */
  offCentre: number;
}

function aimAt(
  pixel: Point,
  view: View,
  crowd: Crowd,
  row: number,
  corners: Triple[],
  scale: number,
): Aim | null {
  const { x, y, heading } = crowd.shown;
  const [cos, sin] = [scale * Math.cos(heading[row]), scale * Math.sin(heading[row])];
  const pixels = corners.flatMap(
    ([ahead, up, aside]) =>
      view.project(
        x[row] + ahead * cos + aside * sin,
        y[row] + ahead * sin - aside * cos,
        crowd.look.altitude + up * scale,
      ) ?? [],
  );
  if (pixels.length < corners.length) return null;
  const [across, down] = (["x", "y"] as const).map((axis) => {
    const all = pixels.map((corner) => corner[axis]);
    const [least, most] = [Math.min(...all), Math.max(...all)];
    return { off: Math.abs(pixel[axis] - (least + most) / 2), half: (most - least) / 2 };
  });
  return {
    gap: Math.hypot(Math.max(0, across.off - across.half), Math.max(0, down.off - down.half)),
    offCentre: Math.hypot(across.off, down.off) / Math.hypot(across.half, down.half),
  };
}

/** `slack` is how far off, in pixels, an agent may be. Animals come before the plants and rocks round them. */
export function agentAt(
  pixel: Point,
  view: View,
  tableau: Tableau,
  slack: number,
  hidden: Agent | null,
): Agent | null {
  let best: Agent | null = null;
  let least = Infinity;
  for (const [species, crowd] of tableau.crowds.entries()) {
    const { look, shown, population } = crowd;
    const { corners } = look;
    const reach = 2 * Math.max(...corners.map((corner) => Math.hypot(...corner)));
    const magnify = tableau.magnifier(crowd);
    for (let row = 0; row < crowd.count; row++) {
      const id = population.ids[row];
      const at = view.project(shown.x[row], shown.y[row], look.altitude);
      if (!at || (hidden?.species === species && hidden.id === id)) continue;
      const metres = view.metresAPixel(shown.x[row], shown.y[row], look.altitude);
      const scale = crowd.size(row) * magnify(crowd.size(row), metres);
      if (Math.hypot(at.x - pixel.x, at.y - pixel.y) > (reach * scale) / metres + slack) continue;
      const aim = aimAt(pixel, view, crowd, row, corners, scale);
      const cost =
        aim && aim.gap <= slack
          ? aim.gap + aim.offCentre + (look.scenery ? slack + 2 : 0)
          : Infinity;
      if (cost < least) [best, least] = [{ species, id }, cost];
    }
  }
  return best;
}
