// What a world looks like: its ground, the species' own models, and the user's drawings.
import type { Model } from "./model";
import type { Box, Complaint, Pose } from "./types";
import type { World } from "./world";

export interface Cover {
  name: string;
  /** The ground shades from one to the other. */
  colour: string;
  patches: string;
  /** The share of the country round the world that is wooded. */
  woods: number;
  /** How tall its grass is, in metres. */
  tufts: number;
}

/** A grid over the world. */
export interface Survey {
  across: number;
  up: number;
  /** At its corners; NaN for water of unknown depth. */
  heights: Float32Array;
  /** `usual` and `cells` number the `kinds`. `zones` names those that have a cover of their own. */
  covers: { kinds: Cover[]; usual: number; cells: Uint8Array; zones: string[] };
}

export type ClipName = Pose | "walk" | "run";
type Site = Omit<Complaint, "message">;

/** A body's `model`, as parts/life/body_model.h has it. */
export interface BodyModel {
  species: number;
  file: string;
  site: Site;
  bytes: Uint8Array<ArrayBuffer>;
  turn: number;
  length: number;
  clips: Record<ClipName, { given: string; usual: string[]; site: Site }>;
  most_vertices: number;
  most_nodes: number;
}

/** `unit` is one of its pixels, in metres. */
export interface Drawing extends Box {
  unit: number;
  svg: Uint8Array<ArrayBuffer>;
}

const CELLS_ALONG = { varied: 150, plain: 40 };

export function surveyOf(world: World): Survey {
  const { core, address } = world.model;
  const { width, height, terrain } = world.about();
  core.c.lab_describe_covers(address, world.address);
  const covers = core.json<Omit<Survey["covers"], "cells">>();
  const along = terrain || covers.zones.length ? CELLS_ALONG.varied : CELLS_ALONG.plain;
  const cell = Math.max(width, height) / along;
  const [across, up] = [width, height].map((side) => Math.max(1, Math.round(side / cell)));
  const heights = world.survey(across, up);
  const room = core.scratch(across * up);
  core.c.lab_survey_covers(world.address, across, up, room);
  const cells = new Uint8Array(core.buffer, room, across * up).slice();
  return { across, up, heights, covers: { ...covers, cells } };
}

export function bodyModelsOf({ core, address }: Model): BodyModel[] {
  core.c.lab_describe_body_models(address);
  return core
    .json<(Omit<BodyModel, "bytes"> & { address: number; size: number })[]>()
    .map(({ address, size, ...rest }) => ({
      ...rest,
      bytes: new Uint8Array(core.buffer, address, size).slice(),
    }));
}

export function drawingsOf({ core, address }: Model): Drawing[] {
  core.c.lab_describe_drawings(address);
  return core.json<Omit<Drawing, "svg">[]>().map((place, i) => {
    core.c.lab_write_drawing(address, i);
    return { ...place, svg: core.reply() };
  });
}
