// The `flocking` rule on yuka's entities, vectors and spatial index. yuka has no torus, so a bird
// near an edge also looks from its image beyond the far one.
// Usage: node yuka_flocking.mjs YUKA_FOLDER BIRDS SIZE RADIUS STEPS
import { createRequire } from "node:module";

const { CellSpacePartitioning, MovingEntity, Vector3 } = createRequire(import.meta.url)(
  process.argv[2],
);
const [count, size, radius, steps] = process.argv.slice(3).map(Number);
const began = performance.now();

// A query tests every cell, so the best number of cells is near the root of the number of birds.
const cells = Math.max(1, Math.min(Math.floor(size / radius), Math.round(1.5 * count ** 0.25)));
const index = new CellSpacePartitioning(size, 2, size, cells, 1, cells);
const between = (half) => (Math.random() * 2 - 1) * half;
const birds = Array.from({ length: count }, () => {
  const bird = new MovingEntity();
  bird.position.set(between(size / 2), 0, between(size / 2));
  bird.velocity.set(between(1), 0, between(1));
  return Object.assign(bird, { next: new Vector3(), cell: index.updateEntity(bird, -1) });
});

const images = (at) => (Math.abs(at) > size / 2 - radius ? [at, at - Math.sign(at) * size] : [at]);
const wrap = (at) => at - size * Math.round(at / size);
const [eye, offset, sum, near] = [new Vector3(), new Vector3(), new Vector3(), []];

function steer(bird) {
  let seen = 0;
  sum.set(0, 0, 0);
  for (const x of images(bird.position.x)) {
    for (const z of images(bird.position.z)) {
      for (const other of index.query(eye.set(x, 0, z), radius, near)) {
        const squared = offset.subVectors(other.position, eye).squaredLength();
        if (other === bird || squared > radius * radius) continue;
        sum.add(offset.multiplyScalar(squared < 1 ? 0.03 - 0.015 : 0.03));
        sum.add(offset.copy(other.velocity).multiplyScalar(0.05));
        seen++;
      }
    }
  }
  bird.next.addVectors(bird.velocity, sum.divideScalar(Math.max(seen, 1))).normalize();
}

for (let step = 0; step < steps; step++) {
  birds.forEach(steer);
  for (const bird of birds) {
    const { x, z } = bird.position.add(bird.velocity.copy(bird.next));
    bird.position.set(wrap(x), 0, wrap(z));
    bird.cell = index.updateEntity(bird, bird.cell);
  }
}
console.log(
  JSON.stringify({ agent_steps: count * steps, seconds: (performance.now() - began) / 1000 }),
);
