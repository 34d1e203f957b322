// Quantities, which the engine holds in metres, seconds and radians, in units that people read.
import type { Parameter } from "../engine/types";
import { figure, spaced } from "./words";

/** Its name, and its size. */
export type Unit = [name: string, size: number];

export const YEAR = 365 * 86_400;
const SECOND: Unit = ["s", 1];
const TIMES: Unit[] = [["year", YEAR], ["day", 86_400], ["h", 3600], ["min", 60], SECOND];

/** The largest of which there are at least two in `seconds`. */
export const timeUnit = (seconds: number): Unit =>
  TIMES.find(([, size]) => seconds >= 2 * size) ?? SECOND;

/** It has at most four digits before the point, and two after. */
const isRound = (number: number): boolean =>
  Math.abs(number) < 1e4 && Math.abs(100 * number - Math.round(100 * number)) < 1e-7;

/** The largest in which a time that somebody chose is a round number, if there is one. */
export const roundTimeUnit = (seconds: number): Unit =>
  TIMES.find(([, size]) => seconds >= size && isRound(seconds / size)) ?? timeUnit(seconds);

/** One that suits a quantity of about this size. */
export function unitFor(unit: string, size: number): Unit {
  if (unit === "s") return timeUnit(size);
  if (unit === "m" && size >= 1000) return ["km", 1000];
  if (unit === "m" && size > 0 && size < 0.1) return ["cm", 0.01];
  if (unit.startsWith("rad")) return [unit.replace("rad", "deg"), Math.PI / 180];
  if (unit.endsWith("2")) return [unit.replace("2", "²"), 1];
  if (unit !== "/s" || !size) return [unit, 1];
  const [name, period] = timeUnit(20 / size);
  return [`/${name}`, 1 / period];
}

export function inUnit(value: number, [name, size]: Unit, digits = 3): string {
  const number = figure(value / size, digits);
  const plural = /^(day|week|year)$/.test(name) && number !== "1" ? "s" : "";
  return `${number} ${name}${plural}`.trim();
}

export const amount = (value: number, unit: string, digits = 3): string =>
  inUnit(value, unitFor(unit, Math.abs(value)), digits);

export const length = (metres: number): string => amount(metres, "m", 2);

export const duration = (seconds: number): string => amount(seconds, "s", 2);

export const chosenDuration = (seconds: number): string =>
  inUnit(seconds, roundTimeUnit(seconds), 6);

/** The time since a run began. It has its units, so as not to be taken for the time of day. */
export function clock(seconds: number): string {
  const whole = Math.floor(seconds + 1e-6);
  const two = (value: number) => String(Math.floor(value)).padStart(2, "0");
  const [days, rest] = [Math.floor(whole / 86_400), whole % 86_400];
  if (whole >= YEAR) return `year ${Math.floor(days / 365) + 1}, day ${(days % 365) + 1}`;
  const short =
    rest < 3600
      ? `${Math.floor(rest / 60)} min ${two(rest % 60)} s`
      : `${Math.floor(rest / 3600)} h ${two((rest / 60) % 60)} min`;
  if (!days) return short;
  return rest ? `day ${days + 1}, ${short}` : `day ${days + 1}`;
}

/** The scenario's own unit for a parameter, unless this value is a time that reads badly in that. */
export function unitOf({ unit, written_unit, written_scale }: Parameter, value: number): Unit {
  const awkward = unit === "s" && !isRound(value / written_scale);
  return awkward ? roundTimeUnit(value) : [written_unit, written_scale];
}

/** A parameter's value, in a form that the engine reads back. */
export const quantity = (parameter: Parameter, value: number, digits = 6): string =>
  parameter.choices[value] ?? inUnit(value, unitOf(parameter, value), digits);

export const setting = (parameter: Parameter, value: number): string =>
  `${spaced(parameter.name)} ${quantity(parameter, value)}`;

/** A bare number is taken to be in the unit that is on show, and not in seconds or radians. */
export const withUnit = (text: string, [name]: Unit): string =>
  text.trim() && Number.isFinite(Number(text)) ? `${text.trim()} ${name}`.trim() : text;
