// Many copies of a species' own model. The vertex shader blends the baked frames of its clips.
import {
  DataTexture,
  FloatType,
  MeshDepthMaterial,
  MeshLambertMaterial,
  RGBAFormat,
  Vector3,
  Vector4,
} from "three";
import { type Clip, type Rig, ROW } from "../../models/rig";
import { Batch } from "./batch";
import { posing } from "./material";

/** No more copies are drawn than have this many vertices between them. */
const MOST_VERTICES = 5_000_000;
const MOST_COPIES = 50_000;

const CLIPS = /* glsl */ `
  uniform highp sampler2D frames;
  uniform int vertices;
  uniform float clock;
  uniform vec3 stand, walk, run, graze, rest, dead; // the first frame, how many, and their seconds

  vec3 inFrame(float frame) {
    int at = int(frame + 0.5) * vertices + gl_VertexID;
    return texelFetch(frames, ivec2(at % ${ROW}, at / ${ROW}), 0).xyz;
  }

  vec3 blended(vec3 p, vec3 clip, float share, float cycles) {
    if (share < 0.01) return p;
    float at = fract(cycles) * clip.y, frame = floor(at), next = frame + 1.5 > clip.y ? 0.0 : frame + 1.0;
    return mix(p, mix(inFrame(clip.x + frame), inFrame(clip.x + next), at - frame), share);
  }

  vec3 jointed(vec3 p) {
    float gait = pose.x / (2.0 * PI), stride = pose.y; // the gait also keeps still animals out of step
    p = blended(p, stand, 1.0, gait + clock / stand.z);
    p = blended(p, walk, smoothstep(0.03, 0.15, stride), gait);
    p = blended(p, run, smoothstep(0.65, 0.9, stride), gait);
    p = blended(p, graze, pose.z, gait + clock / graze.z);
    p = blended(p, rest, pose.w, gait + clock / rest.z);
    return blended(p, dead, bearing.y, 0.0);
  }
`;

function jointingOf({ frames, geometry, box, clips }: Rig) {
  const texture = new DataTexture(frames, ROW, frames.length / 4 / ROW, RGBAFormat, FloatType);
  texture.needsUpdate = true;
  const uniformOf = ({ first, count, seconds }: Clip = clips.stand) => ({
    value: new Vector3(first, count, seconds),
  });
  const uniforms = {
    frames: { value: texture },
    vertices: { value: geometry.attributes.position.count },
    clock: { value: 0 },
    build: { value: new Vector4(box.max.y / 2, box.max.z) },
    rolls: { value: Number(!clips.dead) },
    stand: uniformOf(),
    walk: uniformOf(clips.walk),
    run: uniformOf(clips.run ?? clips.walk),
    graze: uniformOf(clips.graze),
    rest: uniformOf(clips.rest),
    dead: uniformOf(clips.dead ?? { ...clips.stand, count: 1 }),
  };
  return { source: CLIPS, uniforms };
}

export class Rigged extends Batch {
  readonly clock: { value: number };

  constructor(rig: Rig) {
    const jointing = jointingOf(rig);
    const surface = rig.materials.map(({ color, map, side, alphaTest, transparent }) =>
      posing(
        new MeshLambertMaterial({
          color,
          map,
          side,
          alphaTest: transparent ? 0.5 : alphaTest,
          flatShading: true,
          vertexColors: true,
        }),
        jointing,
      ),
    );
    const most = Math.min(
      MOST_COPIES,
      Math.floor(MOST_VERTICES / jointing.uniforms.vertices.value),
    );
    super(rig.geometry, { surface, depth: posing(new MeshDepthMaterial(), jointing) }, most);
    this.clock = jointing.uniforms.clock;
    this.geometry.addEventListener("dispose", () => {
      for (const texture of [jointing.uniforms.frames.value, ...surface.map(({ map }) => map)])
        texture?.dispose();
    });
  }
}
