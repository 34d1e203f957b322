// Colours that can be told apart.
import { colourOf } from "./maths";

/** The first six are Okabe and Ito's, for colour-blind readers. */
const PALETTE = [
  "#d55e00",
  "#0072b2",
  "#cc79a7",
  "#009e73",
  "#e69f00",
  "#56b4e9",
  "#333333",
  "#7b2fbe",
  "#8b1a1a",
  "#e6007e",
  "#5d7a00",
  "#00d0b0",
  "#14247a",
  "#ff9a8a",
  "#9a9a9a",
  "#d9d900",
];
const LEAST_DIFFERENCE = 45;

/** No two numbers have the same one. Beyond the palette, hues go round by the golden angle. */
export function paletteColour(index: number): string {
  const channel = (offset: number) =>
    Math.round(128 + (70 + 20 * (index % 3)) * Math.cos(2.39996 * index + offset))
      .toString(16)
      .padStart(2, "0");
  return PALETTE[index] ?? `#${[0, 2.094, 4.189].map(channel).join("")}`;
}

function alike(a: string, b: string): boolean {
  const other = colourOf(b);
  return Math.hypot(...colourOf(a).map((value, i) => value - other[i])) < LEAST_DIFFERENCE;
}

/** The wanted colour, unless it looks like one that is taken. */
export function distinctColour(wanted: string, taken: string[]): string {
  const free = [wanted, ...PALETTE].find((colour) => !taken.some((other) => alike(colour, other)));
  return free ?? paletteColour(PALETTE.length + taken.length);
}
