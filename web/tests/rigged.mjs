// Makes a rigged, textured .glb: a body on two pairs of legs, 200 units long, under a scaled armature.
import { encode } from "fast-png";

export const COAT = [255, 0, 255];

/** Each is its joint, and its least and its greatest corner. */
const BOXES = [
  [0, [-30, 100, -100], [30, 160, 100]],
  [1, [-25, 0, 60], [25, 100, 80]],
  [2, [-25, 0, -80], [25, 100, -60]],
];
const JOINTS = [
  [0, 100, 0],
  [0, 100, 70],
  [0, 100, -70],
];
const FACES = [
  0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4, 2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5,
  3, 7, 5,
];
const TYPES = { 1: "SCALAR", 2: "VEC2", 3: "VEC3", 4: "VEC4", 16: "MAT4" };

const swung = (angle) => [Math.sin(angle / 2), 0, 0, Math.cos(angle / 2)];
const padded = (bytes, filler) => Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3, filler)]);
const words = (...values) => Buffer.from(new Uint32Array(values).buffer);

/** `change` may alter the glTF before it is packed. */
export function riggedGlb(change = () => {}) {
  const [pieces, bufferViews, accessors] = [[], [], []];
  const length = () => pieces.reduce((sum, piece) => sum + piece.length, 0);
  const view = (bytes, target) => {
    bufferViews.push({ buffer: 0, byteOffset: length(), byteLength: bytes.byteLength, target });
    pieces.push(padded(Buffer.from(bytes), 0));
    return bufferViews.length - 1;
  };
  const accessor = (rows, target, Type = Float32Array) => {
    const ends = (pick) => rows[0].map((_, i) => Math.fround(pick(...rows.map((row) => row[i]))));
    accessors.push({
      bufferView: view(new Type(rows.flat()).buffer, target),
      componentType: Type === Float32Array ? 5126 : 5123,
      count: rows.length,
      type: TYPES[rows[0].length],
      min: ends(Math.min),
      max: ends(Math.max),
    });
    return accessors.length - 1;
  };
  const corners = BOXES.flatMap(([joint, ...ends]) =>
    Array.from({ length: 8 }, (_, n) => ({
      joint,
      at: [0, 1, 2].map((axis) => ends[(n >> axis) & 1][axis]),
    })),
  );
  const attribute = (of, Type) => accessor(corners.map(of), 34962, Type);
  const clip = (name, ...tracks) => ({
    name,
    samplers: tracks.map(([, , values]) => ({
      input: accessor(values.map((_, i) => [i / (values.length - 1)])),
      output: accessor(values),
    })),
    channels: tracks.map(([node, path], sampler) => ({ sampler, target: { node, path } })),
  });
  const primitive = {
    attributes: {
      POSITION: attribute(({ at }) => at),
      TEXCOORD_0: attribute(() => [0.5, 0.5]),
      JOINTS_0: attribute(({ joint }) => [joint, 0, 0, 0], Uint16Array),
      WEIGHTS_0: attribute(() => [1, 0, 0, 0]),
    },
    indices: accessor(
      BOXES.flatMap((_, box) => FACES.map((n) => [8 * box + n])),
      34963,
      Uint16Array,
    ),
    material: 0,
  };
  const binds = JOINTS.map(([x, y, z]) => [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1]);
  const png = encode({ width: 1, height: 1, channels: 3, data: new Uint8Array(COAT) });
  const gltf = {
    asset: { version: "2.0" },
    scene: 0,
    scenes: [{ nodes: [0, 4] }],
    nodes: [
      { name: "Armature", scale: [0.01, 0.01, 0.01], children: [1] },
      { name: "Spine", translation: JOINTS[0], children: [2, 3] },
      { name: "Fore", translation: [0, 0, 70] },
      { name: "Hind", translation: [0, 0, -70] },
      { name: "Skin", mesh: 0, skin: 0 },
    ],
    meshes: [{ primitives: [primitive] }],
    skins: [{ joints: [1, 2, 3], inverseBindMatrices: accessor(binds) }],
    materials: [{ pbrMetallicRoughness: { baseColorTexture: { index: 0 } } }],
    textures: [{ source: 0, sampler: 0 }],
    samplers: [{}],
    images: [{ bufferView: view(png), mimeType: "image/png" }],
    animations: [
      clip(
        "Armature|Walk",
        [2, "rotation", [-1, 1, -1].map(swung)],
        [3, "rotation", [1, -1, 1].map(swung)],
      ),
      clip("Lie down", [
        1,
        "translation",
        [
          [0, 0, 0],
          [0, 0, 0],
        ],
      ]),
    ],
    accessors,
    bufferViews,
    buffers: [{ byteLength: length() }],
  };
  change(gltf);
  const [json, data] = [padded(Buffer.from(JSON.stringify(gltf)), " "), Buffer.concat(pieces)];
  return Buffer.concat([
    Buffer.from("glTF"),
    words(2, 28 + json.length + data.length, json.length),
    Buffer.from("JSON"),
    json,
    words(data.length),
    Buffer.from("BIN\0"),
    data,
  ]);
}
