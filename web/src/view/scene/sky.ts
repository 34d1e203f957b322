// The sky, its clouds, and the light that comes from it.
import {
  BackSide,
  type BufferGeometry,
  Color,
  DirectionalLight,
  Group,
  HemisphereLight,
  Mesh,
  MeshLambertMaterial,
  ShaderMaterial,
  SphereGeometry,
  Vector3,
} from "three";
import { scatter } from "../maths";
import type { Tableau } from "../tableau";
import { Kit } from "./kit";

const USUAL_SUN = new Vector3(-0.55, 0.72, 0.42).normalize();

/** By night, at dusk and by day. */
const HAZES = ["#232f4d", "#f0c3a0", "#d5e7f0"].map((colour) => new Color(colour));
const ZENITHS = ["#0a1230", "#53699f", "#4f95dc"].map((colour) => new Color(colour));
const SUNS = ["#8fa6e0", "#ffb070", "#fff1d8"].map((colour) => new Color(colour));
const OVERCAST = new Color("#aab3b8");

const during = (colours: Color[], light: number): Color =>
  colours[1].clone().lerp(colours[light < 0.5 ? 0 : 2], Math.abs(2 * light - 1));
const SHADOW_PIXELS = 2048;

function dome(haze: Color, zenith: Color, sun: Vector3): Mesh {
  const material = new ShaderMaterial({
    uniforms: {
      haze: { value: haze },
      zenith: { value: zenith },
      sun: { value: sun },
    },
    vertexShader: /* glsl */ `
      varying vec3 way;
      void main() {
        way = position;
        gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
      }`,
    fragmentShader: /* glsl */ `
      uniform vec3 haze, zenith, sun;
      varying vec3 way;
      void main() {
        vec3 towards = normalize(way);
        float glow = pow(max(dot(towards, sun), 0.0), 200.0);
        gl_FragColor = vec4(mix(haze, zenith, 1.0 - exp(-5.0 * max(towards.y, 0.0))) + glow, 1.0);
        #include <colorspace_fragment>
      }`,
    side: BackSide,
    depthWrite: false,
  });
  return Object.assign(new Mesh(new SphereGeometry(1.2, 24, 12), material), { renderOrder: 1 });
}

function clouds(): Mesh<BufferGeometry, MeshLambertMaterial> {
  const kit = new Kit();
  for (let cloud = 0; cloud < 22; cloud++) {
    const [round, height, size] = [
      0.286 * (cloud + scatter(cloud, 1)),
      0.05 + 0.22 * scatter(cloud, 2) ** 2,
      0.014 + 0.016 * scatter(cloud, 3),
    ];
    for (let puff = -2; puff <= 2; puff++) {
      const radius = size * (1.25 - 0.28 * Math.abs(puff)) * (0.7 + 0.6 * scatter(cloud, puff + 9));
      const angle = round + 1.1 * puff * size;
      kit.lump(
        [Math.cos(angle), height + 0.45 * radius, Math.sin(angle)],
        [1.3 * radius, 0.65 * radius, 1.3 * radius],
        1,
        0.08,
        1,
      );
    }
  }
  return new Mesh(
    kit.geometry(),
    new MeshLambertMaterial({ color: "#777", emissive: "#d3dde8", fog: false }),
  );
}

export class Sky extends Group {
  readonly haze = new Color();
  private readonly zenith = new Color();
  private readonly towardsSun = USUAL_SUN.clone();
  private readonly clouds = clouds();
  private readonly vault = new Group().add(
    dome(this.haze, this.zenith, this.towardsSun),
    this.clouds,
  );
  private readonly ambient = new HemisphereLight("#e2efff", "#a39a78");
  private readonly sun = new DirectionalLight("#fff1d8", 2.3);

  constructor() {
    super();
    this.sun.castShadow = true;
    this.sun.shadow.mapSize.setScalar(SHADOW_PIXELS);
    this.add(this.vault, this.sun, this.sun.target, this.ambient);
  }

  /** By night the light is the moon's, and is enough to see by. */
  light({ daylight, timeless, frame }: Tableau): void {
    const { hour, sun, rain, fog } = frame.about.weather;
    const gloom = timeless ? 0 : Math.min(1, fog + 3 * rain) * daylight;
    const [round, up] = [(Math.PI * (hour - 12)) / 12, Math.max(sun, 0.25)];
    if (timeless || !daylight) this.towardsSun.copy(USUAL_SUN);
    else
      this.towardsSun.set(
        -Math.sin(round) * Math.cos(up),
        Math.sin(up),
        Math.cos(round) * Math.cos(up),
      );
    this.haze.copy(during(HAZES, daylight)).lerp(OVERCAST, gloom);
    this.zenith.copy(during(ZENITHS, daylight)).lerp(OVERCAST, gloom);
    this.clouds.material.emissive.copy(this.haze);
    this.sun.color.copy(during(SUNS, daylight));
    this.sun.intensity = (0.5 + 1.8 * daylight) * (1 - 0.8 * gloom);
    this.ambient.intensity = 0.4 + 1.15 * daylight;
  }

  /** The sky is `far` from the eye, and shadows fall within `reach` of `centre`. */
  update(eye: Vector3, far: number, centre: Vector3, reach: number): void {
    const { sun } = this;
    const half = 1.3 ** Math.ceil(Math.log(reach) / Math.log(1.3));
    const texel = (2 * half) / SHADOW_PIXELS;
    this.vault.position.copy(eye);
    this.vault.scale.setScalar(far);
    // Whole texels, so that the edges of shadows keep still as the eye moves.
    const facing = sun.shadow.camera.quaternion;
    sun.target.position
      .copy(centre)
      .applyQuaternion(facing.clone().invert())
      .divideScalar(texel)
      .round()
      .multiplyScalar(texel)
      .applyQuaternion(facing);
    sun.position.copy(sun.target.position).addScaledVector(this.towardsSun, 3 * half);
    Object.assign(sun.shadow.camera, {
      left: -half,
      right: half,
      top: half,
      bottom: -half,
      near: 0,
      far: 6 * half,
    }).updateProjectionMatrix();
    sun.shadow.normalBias = texel;
  }
}
