// The bodies in shapes/, which the exporters read too. docs/architecture.md has their format.

export type Triple = [number, number, number];

/** A number is a shade of the species' own colour; a text is a colour. */
export type Paint = number | string;

/** A point on a tube's centre line, and its radii across that line and from side to side. */
export type Station = [x: number, y: number, z: number, depth: number, width?: number];

export type Motion = "leg" | "limb" | "neck" | "head" | "wing" | "tail" | "arm";

/** `detail` says which leg, when a limb swings, or how far a neck stoops. */
export type Joint = [motion: Motion, pivotX: number, pivotY: number, detail: number];

export type Piece = { paint: Paint; joint?: Joint } & (
  | { tube: Station[]; sides: number; under?: Paint }
  | { lump: Triple; radii: Triple; roughness?: number; detail?: number }
  | { sheet: Triple[] }
);

export interface Design {
  /** In metres, for a species that gives none. The other lengths are multiples of it. */
  size: number;
  height: number;
  length: number;
  /** How far it sinks when it lies down, and half its width. */
  belly: number;
  flank: number;
  /** Where its head joins its neck. */
  poll?: [number, number];
  scenery?: boolean;
  built?: boolean;
  full: Piece[];
  /** For crowds. */
  simple?: Piece[];
}

declare const SHAPES: Record<string, Design>;

export const DESIGNS = SHAPES;
