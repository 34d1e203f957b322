// Walls that hide what is behind them, and fences that do not.
import { BoxGeometry, Color, Group, InstancedMesh, MeshLambertMaterial, Object3D } from "three";
import type { Wall } from "../../engine/types";
import { mix } from "../maths";
import type { Tableau } from "../tableau";
import { discard } from "./discard";

const STONE = new Color("#b9b0a0");
const WOOD = new Color("#94744a");

export class Walls extends Group {
  private drawn = "[]";

  constructor(private readonly tableau: Tableau) {
    super();
  }

  update(): void {
    const { walls } = this.tableau.frame.about;
    const key = JSON.stringify(walls);
    if (key === this.drawn) return;
    this.drawn = key;
    discard(this);
    const blocks = walls.flatMap((wall) =>
      this.blocksOf(wall).map((block) => ({ block, colour: wall.opaque ? STONE : WOOD })),
    );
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
    const tall = Math.min(2, relief.span / 14);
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
