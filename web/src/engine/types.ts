// What the engine says of a model, a world and an agent. The bridge writes these, with the
// names that they have in ecotone/core.h.

export interface Complaint {
  file: string;
  line: number;
  column: number;
  message: string;
}

export interface Parameter {
  name: string;
  doc: string;
  /** In metres, seconds and radians, as its values are. */
  unit: string;
  /** The unit that the scenario writes it in, and how many of `unit` that is. */
  written_unit: string;
  written_scale: number;
  button: string;
  value: number;
  least: number;
  most: number;
  whole: boolean;
  choices: string[];
  fixed: boolean;
  initial: boolean;
}

export type Pose = "stand" | "graze" | "rest" | "dead";

export interface Transition {
  from: number;
  to: number;
  when: string;
  drawn: boolean;
}

export interface Species {
  name: string;
  doc: string;
  colour: string;
  shape: string;
  /** Its body has a `model`. */
  modelled: boolean;
  pose: Pose;
  sized: boolean;
  solid: boolean;
  moves: boolean;
  flies: boolean;
  plant: boolean;
  /** It comes for a stay, and then leaves. */
  visits: boolean;
  states: { name: string; pose: Pose }[];
  stages: { name: string; colour: string }[];
  transitions: Transition[];
  nodes: { name: string; above: number[]; state: number }[];
  noticed: number[];
  gauge: string;
}

/** Where its cells lie, from the world's south-west corner. */
export interface Raster {
  west: number;
  south: number;
  side: number;
  side_north: number;
  columns: number;
  rows: number;
}

/** Several may have one name and colour. The name may be empty. */
export interface MapClass {
  name: string;
  code: number;
  colour: string;
}

/** One of the scenario's `layers`. Its range is over all its bands. */
export interface MapLayer extends Raster {
  name: string;
  doc: string;
  colour: string;
  unit: string;
  least: number;
  most: number;
  /** Somewhere in the world it has no data. */
  gaps: boolean;
  classes: MapClass[];
}

export interface ModelInfo {
  version: string;
  title: string;
  doc: string;
  source: string;
  parameters: Parameter[];
  species: Species[];
  measures: { name: string; doc: string; unit: string }[];
  fields: { name: string; doc: string; colour: string }[];
  layers: MapLayer[];
  events: string[];
  overlays: string[];
  /** Files that were opened with it, and that it does not use. */
  unreadFiles: string[];
  profiles: { name: string; title: string; doc: string }[];
  topics: string[];
  language: string;
  warnings: Complaint[];
}

export interface Point {
  x: number;
  y: number;
}

/** From its south-west corner. */
export interface Box extends Point {
  width: number;
  height: number;
}

export interface Zone extends Point {
  name: string;
  width: number;
  height: number;
  round: boolean;
}

export interface Wall extends Point {
  to_x: number;
  to_y: number;
  thickness: number;
  opaque: boolean;
}

export interface Weather {
  given: boolean;
  /** The date of time 0, in seconds since 1970. */
  start: number;
  day: number;
  hour: number;
  sun: number;
  daylight: number;
  temperature: number;
  wind_east: number;
  wind_north: number;
  rain: number;
  fog: number;
}

export interface WorldInfo {
  steps: number;
  agent_steps: number;
  time: number;
  next_time: number;
  duration: number;
  record_every: number;
  width: number;
  height: number;
  edges: "wall" | "torus" | "open";
  terrain: boolean;
  arena: boolean;
  building: boolean;
  water: number;
  parameters: number[];
  weather: Weather;
  counts: number[];
  events: number[];
  /** `levels` is an address in the engine's memory. */
  fields: { across: number; up: number; cell: number; levels: number }[];
  zones: Zone[];
  walls: Wall[];
}

export const STROKE_FLOATS = 8;

export interface Overlay {
  /** One with no colour takes its owner's. */
  kinds: { shape: "box" | "line" | "dot" | "ring"; label: string; colour: string }[];
  /** Each is its kind, owner, x, y, to_x, to_y, size and faded. */
  strokes: Float32Array;
}

/** What it would sense and choose if it thought in the next step. */
export interface Explanation {
  state: number;
  /** It will. */
  thinks: boolean;
  values: {
    name: string;
    unit: string;
    drive: boolean;
    learnt: boolean;
    value: number;
    least: number;
    most: number;
  }[];
  /** `id` is -1 for a place. */
  memories: (Point & { sense: string; value: number; ago: number; strength: number; id: number })[];
  percepts: (Point & { name: string; range: number; angle: number; count: number })[];
  pulls: (Point & { rule: string })[];
  odds: number[];
  /** By node. An activity that cannot be chosen now has none. */
  preferences: (number | null)[];
  /** What the present activity gains on its preference. */
  persistence: number;
}

/** One with no `element` opens or closes a story. */
export interface Line {
  element: string;
  text: string;
  attitude: string;
  gesture: string;
  effect: string;
  reason: string;
  artefact: string;
}

export interface Stop {
  place: string;
  /** Null while she is on her way. */
  time: number | null;
  distance: number;
  lines: Line[];
  scores: number[];
  rival: string;
  rival_place: string;
  rival_score: number;
  /** It was not chosen, but answers a question. */
  answer: boolean;
}

export interface TourInfo extends Agent {
  /** -1 when no guide lives. */
  profile: number;
  /** Of the last stop, which she is saying; or -1. */
  line: number;
  walking: boolean;
  finished: boolean;
  places: (Point & { name: string; title: string })[];
  /** The number of the first of `stops`. Those before it are as they were. */
  first: number;
  stops: Stop[];
}

/** Each is null where there are too few values, and an end is null where it is open. */
export interface Estimate {
  value: number | null;
  low: number | null;
  high: number | null;
  count: number;
}

export interface Agent {
  species: number;
  id: number;
}

/** Parameters that differ from the scenario's own values, by name. */
export type Settings = [string, number][];
