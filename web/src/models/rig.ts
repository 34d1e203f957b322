// A species' own model, baked: where each vertex is in each frame of each clip. Bones, moving nodes and
// morph targets all come to that, so a herd in any mix of poses is one draw call for each material.
import {
  type AnimationClip,
  AnimationMixer,
  Box3,
  BufferGeometry,
  Float32BufferAttribute,
  Group,
  LoopOnce,
  type Mesh,
  type MeshStandardMaterial,
  Vector3,
} from "three";
import type { BodyModel, ClipName } from "../engine/scenery";
import type { Opening } from "../engine/service";
import { digestOf } from "../text/digest";
import { type Figure, readFigure } from "./read";

/** Frames of a rig, which loop in this many seconds. */
export interface Clip {
  first: number;
  count: number;
  seconds: number;
}

/** It faces +x, and is in multiples of the body's size. */
export interface Rig {
  /** Of the file and all that was said of it. */
  digest: string;
  geometry: BufferGeometry;
  /** By the geometry's groups. */
  materials: MeshStandardMaterial[];
  /** Four floats for each vertex, frame after frame, in whole rows of ROW vertices. */
  frames: Float32Array;
  clips: Partial<Record<ClipName, Clip>> & { stand: Clip };
  box: Box3;
  /** The body's size at which it is as large as the file says. */
  size: number;
}

/** An opening, with its rigs by species. */
export type Dressed = Opening & { rigs: Map<number, Rig> };

export const ROW = 2048;
const MOST_POINTS = 2_000_000;
const FRAMES = { aSecond: 15, least: 2, most: 48 };

const countOf = ({ geometry }: Mesh): number => geometry.attributes.position.count;

function merged(meshes: Mesh[]): BufferGeometry {
  const geometry = new BufferGeometry();
  const [indices, places, colours]: number[][] = [[], [], []];
  for (const [number, mesh] of meshes.entries()) {
    const {
      index,
      attributes: { uv, color },
    } = mesh.geometry;
    const corners = index?.count ?? countOf(mesh);
    geometry.addGroup(indices.length, corners, number);
    for (let i = 0; i < corners; i++) indices.push(places.length / 2 + (index?.getX(i) ?? i));
    for (let i = 0; i < countOf(mesh); i++) {
      places.push(uv?.getX(i) ?? 0, uv?.getY(i) ?? 0);
      colours.push(color?.getX(i) ?? 1, color?.getY(i) ?? 1, color?.getZ(i) ?? 1);
    }
  }
  return geometry
    .setIndex(indices)
    .setAttribute("position", new Float32BufferAttribute(colours.length, 3))
    .setAttribute("uv", new Float32BufferAttribute(places, 2))
    .setAttribute("color", new Float32BufferAttribute(colours, 3));
}

/** A walk's frames go with the gait, a death keeps only its last, and with no `stand` the model stands as it was saved. */
function framesOf(
  { clips }: Figure,
  vertices: number,
): [ClipName, AnimationClip | undefined, number[]][] {
  const named = Object.entries(clips).filter(([pose, clip]) => clip || pose === "stand");
  const most = Math.min(FRAMES.most, Math.floor(MOST_POINTS / vertices / named.length));
  return named.map(([pose, clip]) => {
    const seconds = clip?.duration ?? 0;
    const count = Math.max(
      FRAMES.least,
      Math.min(most, Math.round(FRAMES.aSecond * Math.max(seconds, 1))),
    );
    const times = Array.from({ length: count }, (_, i) => (seconds * i) / count);
    return [pose as ClipName, clip, pose === "dead" || !seconds ? [seconds] : times];
  });
}

function bake(figure: Figure, model: BodyModel, digest: string): Rig {
  const { scene, meshes } = figure;
  const mixer = new AnimationMixer(scene);
  const holder = new Group().add(scene);
  holder.updateMatrixWorld(true);
  const { x, z } = new Box3().setFromObject(holder, true).getSize(new Vector3());
  const size = Math.max(x, z) / model.length;
  holder.rotation.y = Math.PI / 2 + model.turn;
  holder.scale.setScalar(1 / size);
  holder.updateMatrixWorld(true);
  const box = new Box3().setFromObject(holder, true);

  const vertices = meshes.reduce((sum, mesh) => sum + countOf(mesh), 0);
  const wanted = framesOf(figure, vertices);
  const points = vertices * wanted.flatMap(([, , times]) => times).length;
  const frames = new Float32Array(4 * ROW * Math.ceil(points / ROW));
  const point = new Vector3();
  let filled = 0;
  const clips = wanted.map(([pose, clip, times]) => {
    const first = filled / vertices;
    for (const time of times) {
      mixer.stopAllAction();
      if (clip)
        Object.assign(mixer.clipAction(clip).setLoop(LoopOnce, 1).play(), {
          clampWhenFinished: true,
        });
      mixer.update(time);
      holder.updateMatrixWorld(true);
      for (const mesh of meshes)
        for (let i = 0; i < countOf(mesh); i++)
          mesh
            .getVertexPosition(i, point)
            .applyMatrix4(mesh.matrixWorld)
            .toArray(frames, 4 * filled++);
    }
    return [pose, { first, count: times.length, seconds: clip?.duration || 1 }];
  });
  const materials = meshes.map(({ material }) => material as MeshStandardMaterial);
  return {
    digest,
    geometry: merged(meshes),
    materials,
    frames,
    clips: Object.fromEntries(clips),
    box,
    size,
  };
}

/** A rig of the run before is used again, if nothing about it has changed. */
export async function dress(opening: Opening, before: Rig[] = []): Promise<Dressed> {
  const rigs = new Map<number, Rig>();
  for (const model of opening.bodyModels) {
    const { bytes, turn, length, clips } = model;
    const said = JSON.stringify([turn, length, Object.values(clips).map(({ given }) => given)]);
    const digest = digestOf(bytes) + said;
    const known = [...before, ...rigs.values()].find((rig) => rig.digest === digest);
    rigs.set(model.species, known ?? bake(await readFigure(model), model, digest));
  }
  return { ...opening, rigs };
}
