// Tufts of grass round the eye, which give near views a scale. They are scenery: no animal knows of them.
import { Color, SRGBColorSpace, type Vector3 } from "three";
import { valueAt } from "../../engine/raster";
import { shareOf } from "../field_picture";
import { ramp, scatter } from "../maths";
import type { Tableau } from "../tableau";
import { Batch } from "./batch";
import { Kit } from "./kit";
import { materialsOf } from "./material";

const REACH = 42;
const SPACING = 1.3;

export class Tufts extends Batch {
  private drawnFor = "";

  constructor(private readonly tableau: Tableau) {
    const kit = new Kit();
    for (let blade = 0; blade < 4; blade++) {
      const [x, z] = [Math.cos(1.9 * blade), Math.sin(1.9 * blade)];
      kit.sheet(
        [
          [0.1 * z + 0.1 * x, 0, 0.1 * z - 0.1 * x],
          [0.1 * x - 0.1 * z, 0, 0.1 * z + 0.1 * x],
          [0.5 * x, 0.7 + 0.1 * blade, 0.5 * z],
        ],
        1.15 + 0.1 * blade,
      );
    }
    super(
      kit.geometry(),
      materialsOf({ belly: 0, flank: 0 }),
      Math.ceil((2 * REACH) / SPACING + 2) ** 2,
    );
    this.castShadow = false;
  }

  update(eye: Vector3): void {
    const { relief, frame } = this.tableau;
    const above = eye.y - relief.surface(eye.x, -eye.z);
    const [middleColumn, middleRow] = [Math.round(eye.x / SPACING), Math.round(-eye.z / SPACING)];
    const key = [
      middleColumn,
      middleRow,
      Math.round(above),
      frame.grid && frame.about.steps,
    ].join();
    if (key === this.drawnFor) return;
    this.drawnFor = key;
    this.begin();
    const cells =
      above < REACH && relief.span > REACH && !relief.indoors ? Math.floor(REACH / SPACING) : -1;
    for (let row = middleRow - cells; row <= middleRow + cells; row++)
      for (let column = middleColumn - cells; column <= middleColumn + cells; column++) {
        const [x, y] = [
          (column + scatter(column, row)) * SPACING,
          (row + scatter(row, column + 999)) * SPACING,
        ];
        this.plant(
          x,
          y,
          relief.coverAt(x, y).tufts *
            (0.4 + 0.7 * scatter(column + 77, row)) *
            ramp(Math.hypot(x - eye.x, y + eye.z, above), REACH, 0.6 * REACH),
        );
      }
    this.end();
  }

  /** None grows on the beach, and few where a field that is on show is low. */
  private plant(x: number, y: number, size: number): void {
    const { relief, frame } = this.tableau;
    const { grid } = frame;
    const height = relief.at(x, y);
    if (
      !size ||
      x < 0 ||
      y < 0 ||
      x >= relief.width ||
      y >= relief.height ||
      height < relief.water + 0.1 * relief.rise
    )
      return;
    const growth = grid?.layer.kind === "field" ? shareOf(grid, valueAt(grid, { x, y })) : 1;
    const [red, green, blue] = relief.colour(x, y, height);
    const { r, g, b } = new Color().setRGB(red / 255, green / 255, blue / 255, SRGBColorSpace);
    this.put([x, height, -y, 40 * (x + y), 0, 0, 0, 0, size * growth, 0, 0, 0, r, g, b, 0]);
  }
}
