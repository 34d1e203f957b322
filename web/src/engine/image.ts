// A PNG as the core reads it (see import/raster.h), with the same bytes as host/png.c gives.
import { type DecodedPng, decode, hasPngSignature } from "fast-png";
import { Problem } from "./problem";
import type { File } from "./project";

const WHITE = 65535;

function sampleAt(
  { data, depth, width, channels }: DecodedPng,
  pixel: number,
  channel: number,
): number {
  if (depth >= 8) return data[pixel * channels + channel];
  const bit = (pixel % width) * depth;
  const byte = data[Math.floor(pixel / width) * Math.ceil((width * depth) / 8) + (bit >> 3)];
  return (byte >> (8 - depth - (bit & 7))) & ((1 << depth) - 1);
}

/** Red, green, blue and opacity, each up to WHITE. */
function colourAt(png: DecodedPng, pixel: number): number[] {
  let samples = Array.from({ length: png.channels }, (_, channel) => sampleAt(png, pixel, channel));
  const indexed = png.channels === 1 && png.palette;
  if (indexed) samples = indexed[samples[0]];
  else if (png.transparency?.every((value, i) => value === samples[i])) return [0, 0, 0, 0];
  const wide = samples.map((sample) => (sample * WHITE) / (indexed ? 255 : 2 ** png.depth - 1));
  const opacity = wide.length % 2 ? WHITE : wide[wide.length - 1];
  return [...[0, 1, 2].map((i) => wide[wide.length >= 3 ? i : 0]), opacity];
}

function decoded({ name, bytes }: File): DecodedPng {
  try {
    return decode(bytes, { checkCrc: true });
  } catch (error) {
    throw new Problem(`this PNG cannot be read: ${(error as Error).message}`, { file: name });
  }
}

/** Any other file is left as it is. */
export function asGreys(file: File): Uint8Array {
  if (!hasPngSignature(file.bytes)) return file.bytes;
  const png = decoded(file);
  const count = png.width * png.height;
  const header = new TextEncoder().encode(`P5 ${png.width} ${png.height} ${WHITE}\n`);
  const pgm = new Uint8Array(header.length + 5 * count);
  const pixels = new DataView(pgm.buffer, header.length);
  pgm.set(header);
  for (let i = 0; i < count; i++) {
    const [red, green, blue, opacity] = colourAt(png, i);
    const grey = Math.floor((red + green + blue + 1) / 3);
    pixels.setUint16(2 * i, Math.floor((grey * opacity) / WHITE));
    for (const [channel, value] of [red, green, blue].entries()) {
      const ink = Math.floor(((255 - (value >> 8)) * (opacity >> 8)) / 255);
      pixels.setUint8(2 * count + 3 * i + channel, 255 - ink);
    }
  }
  return pgm;
}
