// The ground of the world, with a layer laid over it, and the country round about.
import {
  BufferGeometry,
  CanvasTexture,
  Color,
  Float32BufferAttribute,
  Group,
  Mesh,
  MeshLambertMaterial,
  NearestFilter,
  SRGBColorSpace,
  type Texture,
  Vector2,
} from "three";
import { blend, type Colour, colourOf, mix, patches, ramp, scatter } from "../maths";
import type { Relief } from "../relief";
import type { Tableau } from "../tableau";
import { Batch } from "./batch";
import { materialsOf } from "./material";
import { shapeOf } from "./shapes";

/** East, north and height. */
type Corner = [number, number, number];

const EARTH = colourOf("#7d6748");
const HAZE = colourOf("#5c7a66");
const WOODLAND = colourOf("#2f5a35");
const BENCH = colourOf("#8fa0a8");
const RING_POINTS = 96;
const RINGS = 22;
/** In metres: the trunk of a tree beyond the edge, and the worlds that have such trees. Round a smaller
 * one they would hide it, and round a larger one they would be too small to see. */
const TRUNK = 1.1;
const WOODED_SPANS = { least: 60, most: 2500 };

class Facets {
  private readonly positions: number[] = [];
  private readonly colours: number[] = [];

  /** The corners go anticlockwise. */
  quad(a: Corner, b: Corner, c: Corner, d: Corner, paint: (...centre: Corner) => Colour): void {
    for (const corners of [
      [a, b, c],
      [a, c, d],
    ]) {
      const centre = [0, 1, 2].map(
        (axis) => (corners[0][axis] + corners[1][axis] + corners[2][axis]) / 3,
      ) as Corner;
      const shade = (0.985 + 0.03 * scatter(this.positions.length)) / 255;
      const [red, green, blue] = paint(...centre);
      const {
        r,
        g,
        b: last,
      } = new Color().setRGB(red * shade, green * shade, blue * shade, SRGBColorSpace);
      for (const [x, y, height] of corners) {
        this.positions.push(x, height, -y);
        this.colours.push(r, g, last);
      }
    }
  }

  mesh(): Mesh<BufferGeometry, MeshLambertMaterial> {
    const geometry = new BufferGeometry()
      .setAttribute("position", new Float32BufferAttribute(this.positions, 3))
      .setAttribute("color", new Float32BufferAttribute(this.colours, 3));
    geometry.computeVertexNormals();
    return Object.assign(new Mesh(geometry, new MeshLambertMaterial({ vertexColors: true })), {
      receiveShadow: true,
    });
  }
}

function groundOf(relief: Relief): Facets {
  const { across, up, width, height, heights } = relief;
  const facets = new Facets();
  const corner = (column: number, row: number): Corner => [
    (column * width) / across,
    (row * height) / up,
    heights[row * (across + 1) + column],
  ];
  for (let row = 0; row < up; row++)
    for (let column = 0; column < across; column++)
      facets.quad(
        corner(column, row),
        corner(column + 1, row),
        corner(column + 1, row + 1),
        corner(column, row + 1),
        (...centre) => relief.colour(...centre),
      );
  return facets;
}

/** The point of the world's edge that is `share` of the way round it. */
function edgeAt(relief: Relief, share: number): Corner {
  const along = (4 * share + 4) % 4;
  const [u, v] = [
    [along, 0],
    [1, along - 1],
    [3 - along, 1],
    [0, 4 - along],
  ][Math.floor(along)];
  return [u * relief.width, v * relief.height, relief.at(u * relief.width, v * relief.height)];
}

/** The world stands a step above the country, which shows where it ends. Where it ends in water, the sea goes on. */
function countryOf(relief: Relief): { facets: Facets; woods: Corner[] } {
  const { span, width, height, water } = relief;
  const facets = new Facets();
  const step = span / 250;
  const rim = Array.from({ length: RING_POINTS }, (_, i): Corner => {
    const [x, y] = edgeAt(relief, i / RING_POINTS);
    const near = [-1, -0.5, 0, 0.5, 1].map((by) => edgeAt(relief, (i + by) / RING_POINTS)[2]);
    return [x, y, Math.min(...near) - step];
  });
  const level = rim.reduce((sum, corner) => sum + corner[2], 0) / RING_POINTS;
  const sea = level + step < water;
  const bare = sea || relief.indoors;
  const wooded = (x: number, y: number) =>
    !bare &&
    relief.cover.woods > 0 &&
    patches((5 * x) / span, (5 * y) / span) > 0.85 - 0.75 * relief.cover.woods;
  const corner = (i: number, ring: number): Corner => {
    const [edgeX, edgeY, edge] = rim[i % RING_POINTS];
    const reach = 1.13 ** ring;
    const [x, y] = [mix(width / 2, edgeX, reach), mix(height / 2, edgeY, reach)];
    const hills = bare
      ? 0
      : 0.3 * span * ramp(reach, 2.5, 9) * patches((1.3 * x) / span, (1.3 * y) / span) ** 2;
    return [
      x,
      y,
      mix(edge, sea ? level : Math.max(level, water + step), ramp(reach, 1, 1.6)) + hills,
    ];
  };
  for (let ring = 0; ring < (sea ? 5 : RINGS); ring++)
    for (let i = 0; i < RING_POINTS; i++)
      facets.quad(
        corner(i, ring),
        corner(i, ring + 1),
        corner(i + 1, ring + 1),
        corner(i + 1, ring),
        (x, y, z) =>
          relief.indoors
            ? BENCH
            : blend(
                relief.colour(x / 3, y / 3, z, relief.cover),
                wooded(x, y) ? WOODLAND : HAZE,
                sea ? 0 : 0.3,
              ),
      );
  const pieces = 4 * Math.max(relief.across, relief.up);
  for (let i = 0; i < pieces; i++) {
    const [a, b] = [edgeAt(relief, i / pieces), edgeAt(relief, (i + 1) / pieces)];
    facets.quad([a[0], a[1], a[2] - span / 10], [b[0], b[1], b[2] - span / 10], b, a, () => EARTH);
  }
  const many = span < WOODED_SPANS.least || span > WOODED_SPANS.most ? 0 : Math.min(8 * span, 6000);
  const spots = Array.from({ length: many }, (_, n) => {
    const [i, ring] = [n % RING_POINTS, 1 + Math.floor(8 * scatter(n, 3) ** 1.5)];
    const [inner, outer] = [ring, ring + 1].map((own) =>
      blend(corner(i, own), corner(i + 1, own), scatter(n, 4)),
    );
    return blend(inner, outer, scatter(n, 5));
  });
  return { facets, woods: spots.filter(([x, y, z]) => z > water && wooded(x, y)) };
}

/** They stand outside the world, so that nobody takes them for obstacles. */
function treesAt(places: Corner[]): Batch {
  const shape = shapeOf("tree");
  const trees = new Batch(shape.simple, materialsOf(shape), places.length);
  places.forEach(([x, y, height], i) => {
    const size = TRUNK * (0.7 + 0.6 * scatter(i, 6));
    trees.put([
      x,
      height,
      -y,
      i,
      0,
      0,
      0,
      0,
      size,
      0,
      0,
      0,
      0.05 + 0.07 * scatter(i, 7),
      0.2,
      0.05,
      0,
    ]);
  });
  trees.end();
  return trees;
}

export class Land extends Group {
  readonly ground: Mesh;
  private readonly layer = {
    layer: { value: null as Texture | null },
    layerCorner: { value: new Vector2() },
    layerSize: { value: new Vector2(1, 1) },
    layerShown: { value: 0 },
  };

  constructor(private readonly tableau: Tableau) {
    super();
    const ground = groundOf(tableau.relief).mesh();
    ground.material.onBeforeCompile = (shader) => {
      Object.assign(shader.uniforms, this.layer);
      shader.vertexShader = `varying vec2 spot;\n${shader.vertexShader.replace("void main() {", "$& spot = vec2(position.x, -position.z);")}`;
      shader.fragmentShader = `varying vec2 spot; uniform sampler2D layer; uniform vec2 layerCorner, layerSize; uniform float layerShown;\n${shader.fragmentShader.replace(
        "#include <color_fragment>",
        `$&
        vec4 over = texture2D(layer, (spot - layerCorner) / layerSize);
        diffuseColor.rgb = mix(diffuseColor.rgb, over.rgb, over.a * layerShown);`,
      )}`;
    };
    const { facets, woods } = countryOf(tableau.relief);
    this.ground = ground;
    // Beside a real map, made-up woods would be taken for data.
    const trees = treesAt(tableau.model.layers.length ? [] : woods);
    this.add(ground, facets.mesh(), trees);
  }

  update(): void {
    const { picture, frame } = this.tableau;
    const { layer, layerCorner, layerSize, layerShown } = this.layer;
    layerShown.value = Number(!!picture);
    if (!picture || layer.value?.image === picture.canvas) return;
    layer.value?.dispose();
    layer.value = Object.assign(new CanvasTexture(picture.canvas), {
      colorSpace: SRGBColorSpace,
      anisotropy: 4,
    });
    if (frame.grid && frame.grid.layer.kind !== "time") layer.value.magFilter = NearestFilter;
    layerCorner.value.set(picture.box.x, picture.box.y);
    layerSize.value.set(picture.box.width, picture.box.height);
  }
}
