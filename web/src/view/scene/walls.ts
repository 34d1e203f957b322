// Walls that hide what is behind them, and fences that do not.
import { BoxGeometry, Color, Group, InstancedMesh, MeshLambertMaterial, Object3D } from "three";
import type { Wall } from "../../engine/types";
import { mix } from "../maths";
import type { Relief } from "../relief";
import type { Tableau } from "../tableau";
import { discard } from "./discard";

const STONE = new Color("#b9b0a0");
const WOOD = new Color("#94744a");

function rimOf({ width, height }: Relief): Wall[] {
  const corners = [
    [0, 0],
    [width, 0],
    [width, height],
    [0, height],
    [0, 0],
  ];
  return corners.slice(1).map(([x, y], i) => ({
    x,
    y,
    to_x: corners[i][0],
    to_y: corners[i][1],
    thickness: 0,
    opaque: true,
  }));
}

export class Walls extends Group {
  private drawn = "[]";

  constructor(private readonly tableau: Tableau) {
    super();
  }

  /** Low enough to see over. */
  private get tall(): number {
    const { span, indoors } = this.tableau.relief;
    return indoors ? Math.min(0.5, span / 30) : Math.min(2, span / 14);
  }

  update(): void {
    const { relief, frame, obstructions } = this.tableau;
    const walls = [...frame.about.walls, ...(relief.indoors ? rimOf(relief) : [])];
    const key = JSON.stringify(walls);
    if (key === this.drawn) return;
    this.drawn = key;
    discard(this);
    const blocks = walls.flatMap((wall) =>
      this.blocksOf(wall).map((block) => ({ block, colour: wall.opaque ? STONE : WOOD })),
    );
    for (const { x, y, toX, toY } of obstructions) {
      const block = new Object3D();
      block.position.set((x + toX) / 2, relief.at(x, y) + this.tall / 2, -(y + toY) / 2);
      block.scale.set(toX - x, 0.999 * this.tall, toY - y);
      block.updateMatrix();
      blocks.push({ block, colour: STONE });
    }
    const mesh = new InstancedMesh(new BoxGeometry(), new MeshLambertMaterial(), blocks.length);
    blocks.forEach(({ block, colour }, i) => {
      mesh.setMatrixAt(i, block.matrix);
      mesh.setColorAt(i, colour);
    });
    this.add(Object.assign(mesh, { castShadow: true, receiveShadow: true }));
  }

  /** In pieces, which follow the ground. */
  private blocksOf(wall: Wall): Object3D[] {
    const { relief } = this.tableau;
    const { tall } = this;
    const length = Math.hypot(wall.to_x - wall.x, wall.to_y - wall.y);
    const thickness = Math.max(wall.thickness, tall / 10);
    const pieces = Math.min(400, Math.ceil(length / (1.5 * tall)) || 1);
    const block = (share: number, lift: number, ...size: [number, number, number]) => {
      const [x, y] = [mix(wall.x, wall.to_x, share), mix(wall.y, wall.to_y, share)];
      const object = new Object3D();
      object.position.set(x, relief.at(x, y) + lift, -y);
      object.rotation.y = Math.atan2(wall.to_y - wall.y, wall.to_x - wall.x);
      object.scale.set(...size);
      object.updateMatrix();
      return object;
    };
    return Array.from({ length: pieces }).flatMap((_, i) => {
      const middle = (i + 0.5) / pieces;
      if (wall.opaque)
        return [block(middle, tall / 4, length / pieces + thickness, 1.5 * tall, thickness)];
      const rails = [0.3, 0.6].map((share) =>
        block(middle, share * tall, length / pieces, tall / 14, tall / 25),
      );
      return [
        ...rails,
        ...[i, i + 1].map((post) => block(post / pieces, tall / 4, tall / 12, tall, tall / 12)),
      ];
    });
  }
}
