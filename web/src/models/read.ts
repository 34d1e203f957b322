// Reads a species' own .glb. src/export/glb.c refuses the same files, in the same words.
import { type AnimationClip, type Group, LoadingManager, Mesh } from "three";
import { type GLTF, GLTFLoader } from "three/addons/loaders/GLTFLoader.js";
import { Problem } from "../engine/problem";
import type { BodyModel, ClipName } from "../engine/scenery";

export interface Figure {
  scene: Group;
  meshes: Mesh[];
  clips: Partial<Record<ClipName, AnimationClip>>;
}

interface Contents {
  buffers?: { uri?: string }[];
  images?: { uri?: string }[];
  nodes?: { mesh?: number; children?: number[] }[];
  meshes: { primitives: { attributes: { POSITION: number } }[] }[];
  accessors: { count: number }[];
  extensionsRequired?: string[];
}

const JSON_BEGINS = 20;

const refusal = ({ file, site }: BodyModel, why: string): Problem =>
  new Problem(`\`${file}\` ${why}`, site);

/** Why it is not to be loaded, if there is a reason. */
function faultOf({ bytes, most_nodes, most_vertices }: BodyModel): string | undefined {
  const length = new DataView(bytes.buffer).getUint32(JSON_BEGINS - 8, true);
  const text = new TextDecoder().decode(bytes.subarray(JSON_BEGINS, JSON_BEGINS + length));
  const {
    buffers = [],
    images = [],
    nodes = [],
    meshes,
    accessors,
    extensionsRequired,
  }: Contents = JSON.parse(text);
  const outside = [...buffers, ...images].find(({ uri }) => uri)?.uri;
  if (outside)
    return `needs \`${outside.slice(0, 60)}\`; export it with everything inside the one file`;
  const packing = extensionsRequired?.find((name) => /compression|basisu/.test(name));
  if (packing) return `is compressed with ${packing}; export it with no compression`;
  if (nodes.length > most_nodes) return `has ${nodes.length} nodes, and the limit is ${most_nodes}`;
  const parents = new Map(
    nodes.flatMap(({ children = [] }, i) => children.map((child) => [child, i])),
  );
  const top = (node: number | undefined) => nodes.reduce((at) => parents.get(at ?? -1), node);
  if (nodes.some((_, i) => top(i) !== undefined)) throw new Error("its nodes make no tree");
  const vertices = nodes
    .flatMap(({ mesh }) => (mesh === undefined ? [] : meshes[mesh].primitives))
    .reduce((sum, { attributes }) => sum + accessors[attributes.POSITION].count, 0);
  if (vertices > most_vertices)
    return `has ${vertices} vertices, and the limit is ${most_vertices}; decimate it`;
}

async function load(model: BodyModel): Promise<GLTF> {
  try {
    const fault = faultOf(model);
    if (fault) throw refusal(model, fault);
    let unreadable = false;
    const manager = new LoadingManager(undefined, undefined, () => {
      unreadable = true;
    });
    const gltf = await new GLTFLoader(manager).parseAsync(model.bytes.buffer, "");
    if (unreadable) throw new Error("a texture cannot be read");
    return gltf;
  } catch (thrown) {
    if (thrown instanceof Problem) throw thrown;
    const how =
      thrown instanceof TypeError ? "it refers to a part that it lacks" : (thrown as Error).message;
    throw refusal(model, `is damaged: ${how}; export it again`);
  }
}

export async function readFigure(model: BodyModel): Promise<Figure> {
  const { scene, animations } = await load(model);
  const meshes: Mesh[] = [];
  scene?.traverse((object) => object instanceof Mesh && meshes.push(object));
  if (!meshes.length) throw refusal(model, "has nothing to draw");
  const clips = Object.entries(model.clips).map(([pose, { given, usual, site }]) => {
    const clip = animations.find(({ name }) =>
      given ? name === given : usual.includes(name.slice(name.lastIndexOf("|") + 1).toLowerCase()),
    );
    const names = animations.map(({ name }) => name).join(", ") || "none";
    if (given && !clip)
      throw refusal({ ...model, site }, `has no clip \`${given}\`; it has ${names}`);
    return [pose, clip];
  });
  return { scene, meshes, clips: Object.fromEntries(clips) };
}
