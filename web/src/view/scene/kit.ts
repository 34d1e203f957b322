// Builds low-polygon bodies from tubes and lumps. A body faces +x, stands on y = 0 and has a size of 1.
import { BufferGeometry, Color, Float32BufferAttribute, IcosahedronGeometry, Vector3 } from "three";
import type { Paint, Piece, Station, Triple } from "../designs";
import { scatter } from "../maths";

/** How the vertex shader in material.ts moves a part. */
export const MOTION = {
  still: 0,
  leg: 1,
  limb: 2,
  neck: 3,
  head: 4,
  wing: 5,
  tail: 6,
  arm: 7,
} as const;

export class Kit {
  private readonly arrays = {
    position: [] as number[],
    paint: [] as number[],
    joint: [] as number[],
  };
  private joint: number[] = [MOTION.still, 0, 0, 0];

  add(piece: Piece): void {
    const [motion, ...pivot] = piece.joint ?? (["still", 0, 0, 0] as const);
    this.joint = [MOTION[motion], ...pivot];
    if ("tube" in piece) this.tube(piece.tube, piece.paint, piece.sides, piece.under);
    else if ("sheet" in piece) this.sheet(piece.sheet, piece.paint);
    else this.lump(piece.lump, piece.radii, piece.paint, piece.roughness, piece.detail);
  }

  /** `under` is for faces that look down. */
  tube(stations: Station[], paint: Paint, sides: number, under = paint): void {
    const centres = stations.map(([x, y, z]) => new Vector3(x, y, z));
    const rings = stations.map(([, , , depth, width = depth], i) => {
      const along = (centres[i + 1] ?? centres[i])
        .clone()
        .sub(centres[i - 1] ?? centres[i])
        .normalize();
      const across = new Vector3(0, 0, 1).cross(along).normalize();
      const side = along.clone().cross(across);
      return Array.from({ length: sides }, (_, corner) => {
        const angle = (2 * Math.PI * (corner + 0.5)) / sides;
        return centres[i]
          .clone()
          .addScaledVector(across, depth * Math.cos(angle))
          .addScaledVector(side, width * Math.sin(angle));
      });
    });
    const tip = (centre: Vector3) => Array<Vector3>(sides).fill(centre);
    [tip(centres[0]), ...rings, tip(centres[centres.length - 1])].reduce((behind, ring) => {
      ring.forEach((corner, i) => {
        const next = (i + 1) % sides;
        this.face([behind[i], behind[next], ring[next]], paint, under);
        this.face([behind[i], ring[next], corner], paint, under);
      });
      return ring;
    });
  }

  /** `roughness` is how far its corners stray, as a share of the radii. */
  lump(centre: Triple, radii: Triple, paint: Paint, roughness = 0, detail = 0): void {
    const { position } = new IcosahedronGeometry(1, detail).attributes;
    const corner = (index: number) => {
      const point = new Vector3().fromBufferAttribute(position, index);
      const stray =
        scatter(
          Math.round(97 * point.x + 389 * point.y + 911 * point.z),
          Math.round(100 * centre[0]),
        ) - 0.5;
      return point
        .multiplyScalar(1 + 2 * roughness * stray)
        .multiply(new Vector3(...radii))
        .add(new Vector3(...centre));
    };
    for (let i = 0; i < position.count; i += 3)
      this.face([corner(i), corner(i + 1), corner(i + 2)], paint);
  }

  /** A flat fan that shows from both sides. */
  sheet(corners: Triple[], paint: Paint): void {
    const points = corners.map((corner) => new Vector3(...corner));
    for (let i = 2; i < points.length; i++) {
      this.face([points[0], points[i - 1], points[i]], paint);
      this.face([points[0], points[i], points[i - 1]], paint);
    }
  }

  geometry(): BufferGeometry {
    const { position, paint, joint } = this.arrays;
    const geometry = new BufferGeometry()
      .setAttribute("position", new Float32BufferAttribute(position, 3))
      .setAttribute("paint", new Float32BufferAttribute(paint, 4))
      .setAttribute("joint", new Float32BufferAttribute(joint, 4));
    geometry.computeVertexNormals();
    return geometry;
  }

  private face([a, b, c]: Vector3[], upper: Paint, under = upper): void {
    const normal = b.clone().sub(a).cross(c.clone().sub(a));
    if (normal.lengthSq() < 1e-16) return;
    const paint = normal.normalize().y < -0.45 ? under : upper;
    const channels =
      typeof paint === "number" ? [paint, paint, paint, 1] : [...new Color(paint).toArray(), 0];
    for (const corner of [a, b, c]) {
      this.arrays.position.push(corner.x, corner.y, corner.z);
      this.arrays.paint.push(...channels);
      this.arrays.joint.push(...this.joint);
    }
  }
}

export function geometryOf(pieces: Piece[]): BufferGeometry {
  const kit = new Kit();
  for (const piece of pieces) kit.add(piece);
  return kit.geometry();
}
