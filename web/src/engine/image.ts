// A PNG as the 16-bit PGM that the core reads, with the same greys as host/png.c gives.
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

function greyAt(png: DecodedPng, pixel: number): number {
  let samples = Array.from({ length: png.channels }, (_, channel) => sampleAt(png, pixel, channel));
  const indexed = png.channels === 1 && png.palette;
  if (indexed) samples = indexed[samples[0]];
  else if (png.transparency?.every((value, i) => value === samples[i])) return 0;
  const wide = samples.map((sample) => (sample * WHITE) / (indexed ? 255 : 2 ** png.depth - 1));
  const grey = wide.length >= 3 ? Math.floor((wide[0] + wide[1] + wide[2] + 1) / 3) : wide[0];
  return wide.length % 2 ? grey : Math.floor((grey * wide[wide.length - 1]) / WHITE);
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
  const header = new TextEncoder().encode(`P5 ${png.width} ${png.height} ${WHITE}\n`);
  const pgm = new Uint8Array(header.length + 2 * png.width * png.height);
  const pixels = new DataView(pgm.buffer, header.length);
  pgm.set(header);
  for (let i = 0; i < png.width * png.height; i++) pixels.setUint16(2 * i, greyAt(png, i));
  return pgm;
}
