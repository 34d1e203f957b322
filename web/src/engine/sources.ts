// A scenario and its files, and how one file finds another. The order is that of host/load.c.
import { Problem } from "./problem";
import type { Complaint } from "./types";

export type Files = Map<string, Uint8Array>;

export interface Sources {
  /** One of `files`, or a shipped name. */
  scenario: string;
  files: Files;
}

export interface File {
  name: string;
  bytes: Uint8Array;
}

const SHIPPED = "(shipped) ";

export const baseName = (path: string): string => path.slice(path.lastIndexOf("/") + 1);
export const isScenarioName = (name: string): boolean => /\.(ya?ml|json)$/i.test(name);

/** A scenario may have been written on Windows. */
function beside(from: string | null, name: string): string {
  if (!from) return name;
  const path = name.replaceAll("\\", "/");
  return /^([a-z]:)?\//i.test(path) ? path : from.slice(0, from.lastIndexOf("/") + 1) + path;
}

/** A browser gives opened files no folders, so a bare name will do as well. */
function own(files: Files, path: string, ending = ""): File | undefined {
  const name = (files.has(path + ending) ? path : baseName(path)) + ending;
  const bytes = files.get(name);
  return bytes && { name, bytes };
}

function missing(name: string): never {
  throw new Problem(
    `there is no file \`${name}\`; choose it with Open, or with Add files in the Editor`,
  );
}

export function findDocument(
  files: Files,
  shipped: Files,
  name: string,
  from: string | null,
): File {
  const stem = name.replace(/\.yaml$/, "");
  const bytes = shipped.get(stem);
  const builtIn = bytes && { name: `${SHIPPED}scenarios/${stem}.yaml`, bytes };
  if (from?.startsWith(SHIPPED)) return builtIn ?? missing(name);
  const path = beside(from, name);
  const longer = own(files, `${path}.yaml`);
  const ownFirst = from && longer?.name !== from;
  return (
    own(files, path) ?? (ownFirst ? (longer ?? builtIn) : (builtIn ?? longer)) ?? missing(name)
  );
}

/** `ending` follows the name, and is no part of its path. */
export function findOwnData(
  files: Files,
  name: string,
  from: string,
  ending = "",
): File | undefined {
  return own(files, beside(from, name), ending);
}

export function findData(files: Files, name: string, from: string): File {
  return findOwnData(files, name, from) ?? missing(name);
}

/** The name of the file that a complaint says is missing, if it says that. */
export const missingIn = ({ message }: Complaint): string | undefined =>
  message.match(/there is no file `(.*?)`/)?.[1];
