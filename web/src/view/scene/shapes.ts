// The geometry of a body, in full and in a simpler form for crowds.
import type { BufferGeometry } from "three";
import { DESIGNS, type Design } from "../designs";
import { geometryOf } from "./kit";

export interface Shape extends Pick<Design, "belly" | "flank" | "poll"> {
  full: BufferGeometry;
  simple: BufferGeometry;
}

export function shapeOf(name: string): Shape {
  const { full, simple = full, belly, flank, poll } = DESIGNS[name];
  return { full: geometryOf(full), simple: geometryOf(simple), belly, flank, poll };
}
