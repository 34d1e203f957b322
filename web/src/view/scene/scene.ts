// The 3D view. A point (x, y) of the world is (x, height, -y) here.
import {
  Fog,
  Group,
  Line3,
  PerspectiveCamera,
  Raycaster,
  Scene as ThreeScene,
  Vector2,
  Vector3,
  WebGLRenderer,
} from "three";
import type { Agent, Point } from "../../engine/types";
import type { Gaze } from "../gaze";
import { mix } from "../maths";
import type { Relief } from "../relief";
import type { Figure, Tableau } from "../tableau";
import type { View } from "../view";
import { Bodies } from "./bodies";
import { discard } from "./discard";
import { Land } from "./land";
import { Sky } from "./sky";
import { Tufts } from "./tufts";
import { Walls } from "./walls";
import { Water } from "./water";

/** In degrees, across the shorter side of the picture. */
const FIELD_OF_VIEW = 50;
const HALF_VIEW = Math.tan((FIELD_OF_VIEW * Math.PI) / 360);

/** All that belongs to one run. */
class Scenery extends Group {
  readonly land: Land;
  readonly water: Water | null;
  readonly walls: Walls;
  readonly tufts: Tufts;
  readonly bodies: Bodies[];

  constructor(readonly tableau: Tableau) {
    super();
    this.land = new Land(tableau);
    this.water = tableau.relief.hasWater ? new Water(tableau.relief) : null;
    this.walls = new Walls(tableau);
    this.tufts = new Tufts(tableau);
    this.bodies = tableau.crowds.map((crowd) => new Bodies(tableau, crowd));
    this.add(this.land, this.walls, ...this.bodies);
    if (!tableau.crowds.some(({ species }) => species.plant)) this.add(this.tufts);
    if (this.water) this.add(this.water);
  }
}

export class Scene implements View {
  private readonly camera = new PerspectiveCamera(FIELD_OF_VIEW);
  private readonly sky = new Sky();
  private readonly fog = new Fog(0);
  private readonly root = Object.assign(new ThreeScene().add(this.sky), {
    fog: this.fog,
    background: this.sky.haze,
  });
  private readonly size = new Vector2(1, 1);
  /** The near part of the line of sight, which is kept clear. */
  private readonly sight = new Line3();
  private scenery: Scenery | null = null;

  private constructor(private readonly renderer: WebGLRenderer) {
    renderer.shadowMap.enabled = true;
  }

  /** Null where the browser has no WebGL. `restored` is called when the picture was lost and can be drawn again. */
  static open(canvas: HTMLCanvasElement, restored: () => void): Scene | null {
    const context = canvas.getContext("webgl2", { antialias: true, alpha: false });
    canvas.addEventListener("webglcontextrestored", restored);
    return context && new Scene(new WebGLRenderer({ canvas, context }));
  }

  resize(width: number, height: number): void {
    this.size.set(width, height);
    this.renderer.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, 1.5));
    this.camera.aspect = width / height;
    this.camera.fov = (360 / Math.PI) * Math.atan(HALF_VIEW * Math.max(1, height / width));
  }

  /** The angle that a pixel takes up. */
  private get pixel(): number {
    return (2 * HALF_VIEW) / Math.min(this.size.x, this.size.y);
  }

  draw(tableau: Tableau, gaze: Gaze, walker: Agent | null): void {
    const { camera, scenery: last } = this;
    const { land, water, walls, tufts, bodies } = this.sceneryOf(tableau);
    const eyes = tableau.find(walker);

    if (eyes) this.lookThrough(eyes, gaze, tableau.relief);
    else this.lookDown(tableau, gaze);
    this.sky.light(tableau);
    this.fog.color.copy(this.sky.haze);
    if (!tableau.timeless)
      this.fog.far = mix(
        this.fog.far,
        this.fog.near + 80,
        Math.sqrt(tableau.frame.about.weather.fog),
      );
    land.update();
    walls.update();
    tufts.update(camera.position);
    water?.update(tableau.frame.about.water, tableau.clock, tableau.daylight);
    for (const [species, some] of bodies.entries())
      some.update(
        camera,
        this.sight,
        this.pixel,
        eyes && species === walker?.species ? eyes.row : -1,
      );
    this.renderer.render(this.root, camera);
    // Only now, so that the shaders that the two runs share are not compiled again.
    if (last && last !== this.scenery) discard(last);
  }

  project(x: number, y: number, lift = 0): Point | null {
    const ground = this.scenery?.tableau.relief.surface(x, y) ?? 0;
    const point = new Vector3(x, ground + lift, -y).applyMatrix4(this.camera.matrixWorldInverse);
    if (point.z > -this.camera.near) return null;
    point.applyMatrix4(this.camera.projectionMatrix);
    return { x: ((1 + point.x) * this.size.x) / 2, y: ((1 - point.y) * this.size.y) / 2 };
  }

  metresAPixel(x: number, y: number, lift: number): number {
    const ground = this.scenery?.tableau.relief.surface(x, y) ?? 0;
    return this.pixel * this.camera.position.distanceTo({ x, y: ground + lift, z: -y });
  }

  locate(pixel: Point): Point | null {
    const caster = new Raycaster();
    caster.setFromCamera(
      new Vector2((2 * pixel.x) / this.size.x - 1, 1 - (2 * pixel.y) / this.size.y),
      this.camera,
    );
    const [hit] = this.scenery ? caster.intersectObject(this.scenery.land.ground) : [];
    return hit ? { x: hit.point.x, y: -hit.point.z } : null;
  }

  private sceneryOf(tableau: Tableau): Scenery {
    if (this.scenery?.tableau === tableau) return this.scenery;
    this.scenery?.removeFromParent();
    this.scenery = new Scenery(tableau);
    this.root.add(this.scenery);
    return this.scenery;
  }

  private lookDown({ relief }: Tableau, { x, y, lift, distance, bearing, dip }: Gaze): void {
    const centre = new Vector3(x, relief.surface(x, y) + lift, -y);
    const level = distance * Math.cos(dip);
    const eye = new Vector3(
      x - level * Math.cos(bearing),
      centre.y + distance * Math.sin(dip),
      -y + level * Math.sin(bearing),
    );
    eye.y = Math.max(eye.y, relief.surface(eye.x, -eye.z) + distance / 20);
    this.aim(eye, centre, distance, relief);
    this.sight.set(eye, eye.clone().lerp(centre, 0.5));
  }

  private lookThrough({ crowd, row, x, y }: Figure, { bearing }: Gaze, relief: Relief): void {
    const tall = 0.93 * crowd.size(row) * crowd.look.height;
    const eye = new Vector3(x, relief.surface(x, y) + crowd.look.altitude + tall, -y);
    const ahead = new Vector3(Math.cos(bearing), -0.04, -Math.sin(bearing));
    this.aim(eye, eye.clone().addScaledVector(ahead, 15 * tall), 20 * tall, relief);
    this.sight.start.y = this.sight.end.y = 1e9; // a walker must see what is in the way
  }

  /** `distance` is about how far off the things of interest are. */
  private aim(eye: Vector3, centre: Vector3, distance: number, { span }: Relief): void {
    const { camera, fog } = this;
    camera.position.copy(eye);
    camera.lookAt(centre);
    camera.near = distance / 60;
    camera.far = 16 * span;
    camera.updateProjectionMatrix();
    camera.updateMatrixWorld();
    fog.near = distance + 0.1 * span;
    fog.far = distance + 5.5 * span;
    this.sky.update(eye, 12 * span, centre, Math.min(Math.max(2 * distance, span / 12), span));
  }
}
