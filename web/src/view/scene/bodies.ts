// One species in 3D. As numbers grow, the far ones become simpler shapes, and then points.
import {
  BufferAttribute,
  BufferGeometry,
  Color,
  Frustum,
  Group,
  type Line3,
  Matrix4,
  type PerspectiveCamera,
  Points,
  PointsMaterial,
  Sphere,
  Vector3,
} from "three";
import type { Crowd } from "../crowd";
import { scatter } from "../maths";
import type { Tableau } from "../tableau";
import { Batch } from "./batch";
import { materialsOf } from "./material";
import { Rigged } from "./rigged";
import { shapeOf } from "./shapes";

/** So many are always drawn in this batch, and beyond that only those of so many pixels. */
interface Detail {
  batch: Batch;
  always: number;
  pixels: number;
}

/** From the finest. A sward needs more than a herd, and its shapes are simpler. */
function detailsOf({ look, species: { plant } }: Crowd): Detail[] {
  if (look.rig) {
    const batch = new Rigged(look.rig);
    return [{ batch, always: batch.most, pixels: 10 }];
  }
  const shape = shapeOf(look.shape);
  const simple = new Batch(shape.simple, materialsOf(shape), plant ? 50_000 : 10_000);
  simple.castShadow = !plant;
  return [
    { batch: new Batch(shape.full, materialsOf(shape), 600), always: 500, pixels: 18 },
    { batch: simple, always: plant ? Infinity : simple.most, pixels: 5 },
  ];
}

export class Bodies extends Group {
  private readonly details: Detail[];
  private readonly points: Points;
  private readonly coats: Color[];

  constructor(
    private readonly tableau: Tableau,
    private readonly crowd: Crowd,
  ) {
    super();
    this.details = detailsOf(crowd);
    this.points = new Points(
      new BufferGeometry(),
      new PointsMaterial({ color: crowd.species.colour, size: 2, sizeAttenuation: false }),
    );
    this.points.frustumCulled = false;
    this.coats = crowd.look.colours.map((colour) => new Color(colour));
    this.add(...this.details.map(({ batch }) => batch), this.points);
  }

  /** `pixel` is the angle that one takes up. The agent in row `hidden` is left out, as is scenery that stands across `sight`. */
  update(camera: PerspectiveCamera, sight: Line3, pixel: number, hidden: number): void {
    const { crowd, details } = this;
    const { shown, look, count } = crowd;
    const { relief } = this.tableau;
    const magnify = this.tableau.magnifier(crowd);
    const frustum = new Frustum().setFromProjectionMatrix(
      new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse),
    );
    const bounds = new Sphere();
    const dots = this.roomForPoints(count);
    let dotCount = 0;
    for (const { batch } of details) {
      batch.begin();
      if (batch instanceof Rigged) batch.clock.value = this.tableau.clock;
    }
    for (let row = 0; row < count; row++) {
      const size = crowd.size(row);
      const at = bounds.center.set(
        shown.x[row],
        relief.surface(shown.x[row], shown.y[row]) + look.altitude,
        -shown.y[row],
      );
      const metresAPixel = pixel * at.distanceTo(camera.position);
      const scale = size * magnify(size, metresAPixel);
      bounds.radius = 2 * scale * (look.length + look.height) + look.altitude; // with its shadow
      if (row === hidden || !frustum.intersectsSphere(bounds)) continue;
      const crown =
        look.scenery &&
        !look.built &&
        !crowd.species.plant &&
        at.clone().setY(at.y + 0.7 * size * look.height);
      if (
        crown &&
        sight.closestPointToPoint(crown, true, new Vector3()).distanceTo(crown) <
          0.7 * size * look.length
      )
        continue;
      const pixels = (scale * look.length) / metresAPixel;
      const fitting = details.find(
        (detail) => !detail.batch.filled && (count <= detail.always || pixels > detail.pixels),
      );
      if (fitting) fitting.batch.put(this.instance(row, at.y, scale));
      else dots.setXYZ(dotCount++, at.x, at.y + 2 * metresAPixel, at.z);
    }
    for (const { batch } of details) batch.end();
    dots.needsUpdate = this.points.visible = dotCount > 0;
    this.points.geometry.setDrawRange(0, dotCount);
  }

  private roomForPoints(count: number): BufferAttribute {
    const { geometry } = this.points;
    if (!(geometry.attributes.position?.count >= count)) {
      geometry.dispose();
      geometry.setAttribute("position", new BufferAttribute(new Float32Array(6 * count), 3));
    }
    return geometry.attributes.position as BufferAttribute;
  }

  private instance(row: number, height: number, scale: number): number[] {
    const { shown, look, population } = this.crowd;
    const [x, y, heading] = [shown.x[row], shown.y[row], shown.heading[row]];
    const upright = look.scenery || look.altitude > 0 || look.shape === "person";
    const pitch = upright ? 0 : Math.atan(this.tableau.relief.slope(x, y, heading));
    const { r, g, b } = this.coats[this.crowd.stage(row)];
    const shade =
      1 + (look.scenery && !look.built ? 0.6 : 0.2) * (scatter(population.ids[row], 2) - 0.5);
    const guide = look.shape === "person" ? this.tableau.guide : null;
    const [right, left, bow] =
      guide?.crowd === this.crowd && guide.row === row
        ? this.tableau.performance.posture
        : [0, 0, 0];
    return [
      x,
      height,
      -y,
      heading,
      shown.gait[row],
      shown.stride[row],
      shown.stoop[row] + bow,
      shown.fold[row],
      scale,
      shown.fall[row],
      pitch,
      1 - (population.standing?.[row] ?? 1),
      r * shade,
      g * shade,
      b,
      Math.round(100 * right) + Math.max(0, left) / 4,
    ];
  }
}
