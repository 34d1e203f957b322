// The sea and the lakes: pale in the shallows, with foam at the shore and ripples that catch the sky.
import {
  Color,
  DataTexture,
  LinearFilter,
  Mesh,
  PlaneGeometry,
  RedFormat,
  ShaderMaterial,
  UniformsLib,
  UniformsUtils,
  Vector2,
} from "three";
import type { Relief } from "../relief";

const VERTEX = /* glsl */ `
  #include <fog_pars_vertex>
  varying vec3 spot;
  void main() {
    spot = (modelMatrix * vec4(position, 1.0)).xyz;
    vec4 mvPosition = modelViewMatrix * vec4(position, 1.0);
    gl_Position = projectionMatrix * mvPosition;
    #include <fog_vertex>
  }
`;

const FRAGMENT = /* glsl */ `
  #include <fog_pars_fragment>
  uniform sampler2D depths;
  uniform vec2 size, corners;
  uniform vec3 shallow, deep;
  uniform float clock, light;
  varying vec3 spot;
  void main() {
    vec2 place = vec2(spot.x, -spot.z) / size;
    float depth = texture2D(depths, (place * (corners - 1.0) + 0.5) / corners).r;
    depth = max(depth, smoothstep(0.5, 0.7, max(abs(place.x - 0.5), abs(place.y - 0.5))));
    vec2 wave = spot.xz * 260.0 / max(size.x, size.y);
    float ripple = sin(wave.x + 1.7 * sin(0.6 * wave.y + 0.7 * clock) + clock) * sin(1.3 * wave.y + 2.0 * sin(0.37 * wave.x) - 0.8 * clock);
    ripple /= 1.0 + 2.0 * length(fwidth(wave));
    float glance = pow(1.0 - abs(normalize(cameraPosition - spot).y), 5.0);
    float foam = 1.0 - smoothstep(0.012, 0.035 + 0.014 * sin(1.2 * clock) + 0.012 * ripple, depth);
    vec3 colour = mix(shallow, deep, sqrt(depth)) * (1.0 + 0.08 * ripple);
    colour = mix(mix(colour, vec3(0.55, 0.72, 0.86), 0.6 * glance), vec3(1.0), 0.8 * foam);
    gl_FragColor = vec4(colour * light, mix(0.7, 1.0, max(smoothstep(0.0, 0.35, depth), foam)));
    #include <colorspace_fragment>
    #include <fog_fragment>
  }
`;

export class Water extends Mesh<PlaneGeometry, ShaderMaterial> {
  constructor(relief: Relief) {
    const { across, up, width, height, span } = relief;
    const depths = new DataTexture(
      Uint8Array.from(relief.heights, (ground) => 255 * relief.depth(ground)),
      across + 1,
      up + 1,
      RedFormat,
    );
    Object.assign(depths, { magFilter: LinearFilter, minFilter: LinearFilter, needsUpdate: true });
    const own = {
      depths,
      size: new Vector2(width, height),
      corners: new Vector2(across + 1, up + 1),
      shallow: new Color("#6fd8cf"),
      deep: new Color("#1f6fae"),
      clock: 0,
      light: 1,
    };
    const uniforms = {
      ...UniformsUtils.clone(UniformsLib.fog),
      ...Object.fromEntries(Object.entries(own).map(([name, value]) => [name, { value }])),
    };
    super(
      new PlaneGeometry(20 * span, 20 * span, 20, 20).rotateX(-Math.PI / 2),
      new ShaderMaterial({
        uniforms,
        vertexShader: VERTEX,
        fragmentShader: FRAGMENT,
        transparent: true,
        fog: true,
      }),
    );
    this.position.set(width / 2, relief.water, -height / 2);
  }

  update(level: number, clock: number, daylight: number): void {
    this.material.uniforms.light.value = 0.15 + 0.85 * daylight;
    if (Number.isFinite(level)) this.position.y = level;
    this.material.uniforms.clock.value = clock;
  }
}
