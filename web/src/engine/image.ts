// A PNG as the core reads it (see import/raster.h), with the same bytes as host/png.c gives.
import UPNG, { type Image } from "@pdf-lib/upng";
import { unzlibSync } from "fflate";
import { Problem } from "./problem";
import type { File } from "./sources";

// Its own inflating leaves too little room for an interlaced image.
Object.assign(UPNG.decode, { _inflate: (data: Uint8Array) => unzlibSync(data) });

const WHITE = 65535;
const INDEXED = 3;
/** By colour type. */
const CHANNELS = [1, 0, 3, 1, 2, 0, 4];

/** Rows are packed, and each begins on a byte. */
function sampleAt(png: Image, data: Uint8Array, pixel: number, channel: number): number {
  const { depth, width, ctype } = png;
  const bit = ((pixel % width) * CHANNELS[ctype] + channel) * depth;
  const at =
    Math.floor(pixel / width) * Math.ceil((width * CHANNELS[ctype] * depth) / 8) + (bit >> 3);
  if (depth === 16) return (data[at] << 8) | data[at + 1];
  return (data[at] >> (8 - depth - (bit & 7))) & ((1 << depth) - 1);
}

/** Red, green, blue and opacity, each up to WHITE. */
function colourAt(png: Image, data: Uint8Array, pixel: number): number[] {
  const samples = Array.from({ length: CHANNELS[png.ctype] }, (_, channel) =>
    sampleAt(png, data, pixel, channel),
  );
  const clear = [png.tabs.tRNS ?? []].flat();
  if (png.ctype === INDEXED) {
    const colour = [0, 1, 2].map((i) => png.tabs.PLTE?.[3 * samples[0] + i] ?? 0);
    return [...colour, clear[samples[0]] ?? 255].map((sample) => 257 * sample);
  }
  if (samples.every((sample, i) => sample === clear[i])) return [0, 0, 0, 0];
  const wide = samples.map((sample) => (sample * WHITE) / (2 ** png.depth - 1));
  const opacity = wide.length % 2 ? WHITE : wide[wide.length - 1];
  return [...[0, 1, 2].map((i) => wide[wide.length >= 3 ? i : 0]), opacity];
}

function decoded({ name, bytes }: File): Image {
  try {
    return UPNG.decode(bytes.slice().buffer);
  } catch (error) {
    throw new Problem(`this PNG cannot be read: ${error}`, { file: name });
  }
}

export function asGreys(file: File): Uint8Array {
  const png = decoded(file);
  const data = new Uint8Array(png.data);
  const count = png.width * png.height;
  const header = new TextEncoder().encode(`P5 ${png.width} ${png.height} ${WHITE}\n`);
  const pgm = new Uint8Array(header.length + 5 * count);
  const pixels = new DataView(pgm.buffer, header.length);
  pgm.set(header);
  for (let i = 0; i < count; i++) {
    const [red, green, blue, opacity] = colourAt(png, data, i);
    const grey = Math.floor((red + green + blue + 1) / 3);
    pixels.setUint16(2 * i, Math.floor((grey * opacity) / WHITE));
    for (const [channel, value] of [red, green, blue].entries()) {
      const ink = Math.floor(((255 - (value >> 8)) * (opacity >> 8)) / 255);
      pixels.setUint8(2 * count + 3 * i + channel, 255 - ink);
    }
  }
  return pgm;
}
