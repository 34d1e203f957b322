// Many copies of one geometry, written afresh for each frame.
import {
  type BufferGeometry,
  DynamicDrawUsage,
  InstancedBufferGeometry,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
  Mesh,
} from "three";
import { INSTANCE, type Materials } from "./material";

const NAMES = Object.keys(INSTANCE);
const INSTANCE_FLOATS = 4 * NAMES.length;

export class Batch extends Mesh<InstancedBufferGeometry> {
  private readonly buffer: InstancedInterleavedBuffer;

  constructor(
    source: BufferGeometry,
    { surface, depth }: Materials,
    readonly most: number,
  ) {
    super(new InstancedBufferGeometry(), surface);
    this.customDepthMaterial = depth;
    this.buffer = new InstancedInterleavedBuffer(
      new Float32Array(most * INSTANCE_FLOATS),
      INSTANCE_FLOATS,
    ).setUsage(DynamicDrawUsage);
    for (const [name, attribute] of Object.entries(source.attributes))
      this.geometry.setAttribute(name, attribute);
    this.geometry.setIndex(source.index).groups = source.groups;
    for (const [i, name] of NAMES.entries())
      this.geometry.setAttribute(name, new InterleavedBufferAttribute(this.buffer, 4, 4 * i));
    this.geometry.instanceCount = 0;
    this.frustumCulled = false;
    this.castShadow = true;
  }

  get filled(): boolean {
    return this.geometry.instanceCount === this.most;
  }

  begin(): void {
    this.geometry.instanceCount = 0;
  }

  /** In the order of INSTANCE. */
  put(instance: number[]): void {
    this.buffer.array.set(instance, INSTANCE_FLOATS * this.geometry.instanceCount++);
  }

  end(): void {
    this.visible = this.geometry.instanceCount > 0;
    this.buffer.clearUpdateRanges();
    this.buffer.addUpdateRange(0, INSTANCE_FLOATS * this.geometry.instanceCount);
    this.buffer.needsUpdate = true;
  }
}
