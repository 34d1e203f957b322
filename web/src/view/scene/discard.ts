// Gives back what a group holds on the graphics card.
import { type Group, type Mesh, ShaderMaterial, Texture } from "three";

export function discard(group: Group): void {
  group.traverse((object) => {
    const { geometry, material, customDepthMaterial } = object as Partial<Mesh>;
    for (const held of [geometry, material, customDepthMaterial].flat()) held?.dispose();
    if (material instanceof ShaderMaterial)
      for (const { value } of Object.values(material.uniforms))
        if (value instanceof Texture) value.dispose();
  });
  group.clear();
}
