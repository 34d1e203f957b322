// Answers the core's requests for maps (import/map.h). A browser has no GDAL, so `ecotone lab` packs
// each decoded map as a file, whose name is the map's own followed by the lines of the request.
import { Problem } from "./problem";
import { type File, type Files, findOwnData } from "./sources";
import { isPgm, isPng } from "./text";

export const isMapRequest = (name: string): boolean => name.includes("\n");

const hasPlainName = (name: string): boolean => /^[^.]*$|\.(asc|png|pgm|txt|gz)$/i.test(name);

/** The core reads a grid or an image itself, unless it has a coordinate system. As in host/maps.c. */
function isPlain(files: Files, file: File, request: string): boolean {
  const stem = file.name.replace(/\.[^./]*$/, "");
  if (files.has(`${stem}.prj`) || files.has(`${stem}.pgw`) || /\ncrs (?!none)/.test(request))
    return false;
  return (
    hasPlainName(file.name) ||
    /ncols|nrows/i.test(String.fromCharCode(...file.bytes.subarray(0, 15))) ||
    isPng(file) ||
    isPgm(file)
  );
}

/** The decoded maps, under the names of their files. */
function decodedMaps(files: Files): Files {
  return new Map(
    [...files]
      .filter(([name]) => isMapRequest(name))
      .map(([name, bytes]) => [name.split("\n")[0], bytes]),
  );
}

/** It is empty for a plain grid or image. */
export function mapAnswer(files: Files, asked: string, from: string): Uint8Array {
  const name = asked.slice(0, asked.indexOf("\n"));
  const request = asked.slice(name.length);
  const packed = findOwnData(files, name, from, request);
  if (packed) return packed.bytes;
  const file = findOwnData(files, name, from);
  if (file && isPlain(files, file, request)) return new Uint8Array();
  const decoded = findOwnData(decodedMaps(files), name, from);
  // The core would go on to read a file of such a name as a plain grid, unless the refusal names it.
  const place = (file || decoded) && hasPlainName(name) ? { file: name } : {};
  const remedy = "save the scenario, and make a page of it with `ecotone lab FILE`";
  throw new Problem(
    decoded
      ? `this page holds \`${name}\` only as it was first read; for another extent, system, cell, band or choice of features, ${remedy}`
      : file
        ? `a browser cannot decode the map \`${name}\`; ${remedy}`
        : `this page does not hold the map \`${name}\`; ${remedy}`,
    place,
  );
}
