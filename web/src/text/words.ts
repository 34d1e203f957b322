// Names, numbers and messages as people read them.
import type { Complaint } from "../engine/types";

export const spaced = (name: string): string => name.replaceAll("_", " ");

export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export function figure(value: number | null, digits = 3): string {
  if (value === null || Number.isNaN(value)) return "none";
  return String(
    Math.abs(value) >= 10 ** digits ? Math.round(value) : Number(value.toPrecision(digits)),
  );
}

export const percent = (share: number): string =>
  share > 0 && share < 0.005 ? "under 1%" : `${Math.round(100 * share)}%`;

export function sentence({ file, line, message }: Complaint): string {
  const place = [file, line ? `line ${line}` : ""].filter(Boolean).join(", ");
  return place ? `${place}: ${message}` : capital(message);
}

/** The engine and scenarios put names between backticks. Those are the odd pieces. */
export const piecesOf = (text: string): string[] => text.split(/`([^`]*)`/);

/** For where there can be no markup. */
export const unquoted = (text: string): string => text.replace(/`([^`]*)`/g, "“$1”");
