// Names, numbers and times as people read them.
import type { Complaint, Parameter } from "../engine/types";

export const spaced = (name: string): string => name.replaceAll("_", " ");

export function figure(value: number | null, digits = 3): string {
  if (value === null || Number.isNaN(value)) return "none";
  return String(
    Math.abs(value) >= 10 ** digits ? Math.round(value) : Number(value.toPrecision(digits)),
  );
}

export const length = (metres: number): string =>
  metres < 1000 ? `${figure(metres, 2)} m` : `${figure(metres / 1000, 2)} km`;

export const YEAR = 365 * 86_400;

const TIME_UNITS: [string, number][] = [
  ["year", YEAR],
  ["day", 86_400],
  ["h", 3600],
  ["min", 60],
];

/** The largest unit of which there are at least two in `seconds`, and its length. */
export const timeUnit = (seconds: number): [string, number] =>
  TIME_UNITS.find(([, length]) => seconds >= 2 * length) ?? ["s", 1];

export function duration(seconds: number): string {
  const [unit, length] = timeUnit(seconds);
  return `${figure(seconds / length)} ${unit}`;
}

export function clock(seconds: number): string {
  const whole = Math.floor(seconds + 1e-6);
  const two = (value: number) => String(Math.floor(value)).padStart(2, "0");
  const minutes = `${two((whole / 60) % 60)}:${two(whole % 60)}`;
  const hours = Math.floor(whole / 3600);
  if (whole >= YEAR)
    return `year ${Math.floor(whole / YEAR) + 1}, day ${Math.floor((whole % YEAR) / 86_400) + 1}`;
  if (hours >= 24) return `day ${Math.floor(hours / 24) + 1}, ${two(hours % 24)}:${minutes}`;
  return hours ? `${hours}:${minutes}` : minutes;
}

/** A parameter's value with its unit, in a form that the engine reads back. */
export function quantity(
  { unit, whole }: Pick<Parameter, "unit" | "whole">,
  value: number,
): string {
  if (unit.startsWith("rad"))
    return `${figure((value * 180) / Math.PI, 4)} ${unit.replace("rad", "deg")}`;
  if (unit === "s" && !whole) {
    const [name, length] = timeUnit(value);
    if (value % length === 0) return `${value / length} ${name}`;
  }
  return `${figure(value, 6)} ${unit}`.trim();
}

export function sentence({ file, line, message }: Complaint): string {
  const place = [file, line ? `line ${line}` : ""].filter(Boolean).join(", ");
  return place ? `${place}: ${message}` : message.charAt(0).toUpperCase() + message.slice(1);
}
