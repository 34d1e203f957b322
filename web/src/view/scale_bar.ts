// The length and the words of the map's scale bar.
import { figure } from "../text/words";

const MOST_PIXELS = 140;
const UNITS: [string, number][] = [
  ["km", 1000],
  ["m", 1],
  ["cm", 0.01],
];

/** The longest bar that fits, of 1, 2 or 5 times a power of ten. `scale` is the pixels in a metre. */
export function scaleBar(scale: number): { pixels: number; text: string } {
  const most = MOST_PIXELS / scale;
  const power = 10 ** Math.floor(Math.log10(most));
  const metres = power * ([5, 2].find((times) => times * power <= most) ?? 1);
  const [unit, length] = UNITS.find(([, length]) => metres >= 0.99 * length) ?? ["mm", 0.001];
  return { pixels: metres * scale, text: `${figure(metres / length)} ${unit}` };
}
