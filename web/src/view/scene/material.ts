// The materials of bodies. The vertex shader moves the joints and places each instance, so a herd is one draw call.
import {
  type IUniform,
  type Material,
  MeshDepthMaterial,
  MeshLambertMaterial,
  Vector4,
} from "three";
import type { Design } from "../designs";
import { MOTION } from "./kit";

/** The attributes of an instance, four floats each. */
export const INSTANCE = {
  place: "x, y, z, heading",
  pose: "gait, stride, stoop, fold",
  bearing: "scale, fall, pitch, how much of its height is cut",
  coat: "red, green, blue, arms: 100 times the right one's lift, rounded, and a quarter of the left one's",
};

export interface Materials {
  surface: Material | Material[];
  depth: Material;
}

/** `source` defines `vec3 jointed(vec3)`, which puts a vertex in its pose. */
export interface Jointing {
  source: string;
  /** `build` begins with the height of its belly, and half its width. `rolls` is 1 if it falls on its side. */
  uniforms: Record<"build" | "rolls", IUniform> & Record<string, IUniform>;
}

const COMMON = /* glsl */ `
  attribute vec4 ${Object.keys(INSTANCE).join(", ")};
  uniform vec4 build;
  uniform float rolls;

  vec2 turned(vec2 p, float angle) {
    return vec2(p.x * cos(angle) - p.y * sin(angle), p.x * sin(angle) + p.y * cos(angle));
  }
`;

const JOINTS = /* glsl */ `
  attribute vec4 joint, paint;

  vec3 jointed(vec3 p) {
    int motion = int(joint.x + 0.5);
    vec2 pivot = joint.yz;
    float gait = pose.x, stride = pose.y, stoop = pose.z, fold = pose.w;
    float gallop = smoothstep(0.65, 0.9, stride);
    if (motion == ${MOTION.leg} || motion == ${MOTION.limb}) {
      // At a walk, diagonal legs move together; at a gallop, the front pair and the hind pair do.
      float front = floor(joint.w / 2.0), left = mod(joint.w, 2.0);
      float lag = mix(PI * abs(front - left), 2.6 * front + 0.6 * left, gallop);
      float phase = gait + (motion == ${MOTION.leg} ? lag : joint.w);
      float shin = max(0.0, 0.45 * pivot.y - p.y);
      p.xy += shin * stride * max(0.0, cos(phase)) * vec2(-1.1, 0.5);
      p.xy = pivot + turned(p.xy - pivot, 0.8 * stride * sin(phase));
      p.x += 0.5 * fold * max(0.0, build.x - p.y);
      p.y = max(p.y, fold * (0.92 * build.x + 0.05 * p.y));
    } else if (motion == ${MOTION.arm}) {
      float lift = p.z > 0.0 ? floor(coat.w) / 100.0 : 4.0 * fract(coat.w);
      p.z += sign(p.z) * 0.45 * min(lift, 1.0) * max(0.0, pivot.y - p.y);
      p.xy = pivot + turned(p.xy - pivot, lift + 0.8 * stride * sin(gait + joint.w));
    } else if (motion == ${MOTION.neck} || motion == ${MOTION.head}) {
      if (motion == ${MOTION.head}) p.xy = build.zw + turned(p.xy - build.zw, 0.55 * joint.w * (stoop + 0.15 * gallop));
      p.xy = pivot + turned(p.xy - pivot, -joint.w * (stoop + 0.15 * gallop) + 0.05 * stride * sin(2.0 * gait));
    } else if (motion == ${MOTION.wing}) {
      p.y += abs(p.z) * (0.15 + 0.6 * min(1.0, 3.0 * stride) * sin(gait));
    } else if (motion == ${MOTION.tail}) {
      p.z += 0.3 * stride * max(0.0, pivot.x - p.x) * sin(gait + 3.0 * p.x);
    }
    p.y += 0.04 * gallop * (1.0 + sin(gait + 1.0)) - 0.92 * fold * build.x;
    return p;
  }
`;

const PLACING = /* glsl */ `
  vec3 posed(vec3 p) {
    p = jointed(p);
    p.y *= 1.0 - bearing.w;
    float fall = rolls * bearing.y;
    p.yz = turned(p.yz - vec2(fall * build.x, 0.0), 1.62 * fall) + vec2(fall * build.y, 0.0);
    p.xy = turned(p.xy, bearing.z);
    p.xz = turned(p.xz, -place.w);
    return place.xyz + bearing.x * p;
  }
`;

export function posing<M extends Material>(
  material: M,
  { source, uniforms }: Jointing,
  more = "",
): M {
  material.customProgramCacheKey = () => source + more;
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, uniforms);
    shader.vertexShader = shader.vertexShader
      .replace("void main() {", `${COMMON}${source}${PLACING}\nvoid main() {`)
      .replace("#include <beginnormal_vertex>", "vec3 objectNormal = vec3(0.0, 1.0, 0.0);")
      .replace("#include <begin_vertex>", `vec3 transformed = posed(position);\n${more}`);
  };
  return material;
}

export function materialsOf({
  belly,
  flank,
  poll = [0, 0],
}: Pick<Design, "belly" | "flank" | "poll">): Materials {
  const uniforms = { build: { value: new Vector4(belly, flank, ...poll) }, rolls: { value: 1 } };
  const jointing = { source: JOINTS, uniforms };
  const colouring = "vColor.rgb = paint.rgb * mix(vec3(1.0), coat.rgb, paint.a);";
  return {
    surface: posing(
      new MeshLambertMaterial({ flatShading: true, vertexColors: true }),
      jointing,
      colouring,
    ),
    depth: posing(new MeshDepthMaterial(), jointing),
  };
}
