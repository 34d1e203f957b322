// Lines against time, with round ticks in a unit that suits them, and a mark at each of the user's changes.
import uPlot from "uplot";
import { inUnit, timeUnit, type Unit } from "../text/units";
import { figure } from "../text/words";

export const DASHES = [[], [7, 3], [2, 3], [9, 3, 2, 3]];
export const CHANGE_COLOUR = "#a32a12";

const AXIS = {
  font: "11px system-ui",
  stroke: "#55625b",
  grid: { stroke: "#e6ebe7", width: 1 },
  ticks: { show: false },
};
const ROUND = Array.from({ length: 36 }, (_, i) =>
  Number(`${[1, 2, 5][i % 3]}e${Math.floor(i / 3) - 3}`),
);
const compact = new Intl.NumberFormat("en-US", {
  notation: "compact",
  maximumSignificantDigits: 3,
});

const FAINT = 0.3;

/** The values of each line, at the same times. */
export interface Course {
  times: number[];
  series: (number | null | undefined)[][];
}

export class Plot {
  readonly chart: uPlot;
  private unit: Unit = ["s", 1];
  private changes: number[] = [];
  private readonly sizes: ResizeObserver;

  constructor(element: HTMLElement, colours: string[], whole: boolean) {
    const options: uPlot.Options = {
      width: 1,
      height: 1,
      padding: [8, 24, 0, 0],
      legend: { show: false },
      cursor: { show: false },
      scales: {
        x: { time: false, range: (_, __, last) => [0, Math.max(last ?? 0, ...this.changes) || 1] },
        y: {
          range: (_, least, most) => [
            Math.min(0, least ?? 0),
            Math.max(0, 1.08 * (most ?? 0)) || 1,
          ],
        },
      },
      axes: [
        {
          ...AXIS,
          size: 20,
          space: 60,
          incrs: ROUND,
          values: (_, ticks) =>
            ticks.map((tick) => (tick ? inUnit(tick, [this.unit[0], 1], 6) : "0")),
        },
        {
          ...AXIS,
          size: 42,
          space: 22,
          ...(whole && { incrs: ROUND.filter((step) => step >= 1) }),
          values: (_, ticks) =>
            ticks.map((tick) => (Math.abs(tick) < 1e4 ? figure(tick) : compact.format(tick))),
        },
      ],
      series: [
        {},
        ...[FAINT, 1].flatMap((alpha) =>
          colours.map((stroke, i) => ({
            stroke,
            alpha,
            width: 2,
            dash: DASHES[i % DASHES.length],
            points: { show: false },
          })),
        ),
      ],
      hooks: { draw: [(chart) => this.markChanges(chart)] },
    };
    this.chart = new uPlot(options, [[], ...colours.flatMap(() => [[], []])], element);
    this.sizes = new ResizeObserver(() =>
      this.chart.setSize({ width: element.clientWidth, height: element.clientHeight }),
    );
    this.sizes.observe(element);
  }

  /** Times are in seconds. */
  show(present: Course, earlier: Course, changes: number[]): void {
    this.unit = timeUnit(
      Math.max(present.times.at(-1) ?? 0, earlier.times.at(-1) ?? 0, ...changes),
    );
    const [, size] = this.unit;
    this.changes = changes.map((time) => time / size);
    const tables = [earlier, present].map(
      ({ times, series }): uPlot.AlignedData => [times.map((time) => time / size), ...series],
    );
    this.chart.setData(uPlot.join(tables));
  }

  destroy(): void {
    this.sizes.disconnect();
    this.chart.destroy();
  }

  private markChanges(chart: uPlot): void {
    const { ctx, bbox } = chart;
    const pixel = devicePixelRatio;
    ctx.save();
    ctx.fillStyle = CHANGE_COLOUR;
    for (const time of this.changes) {
      const x = chart.valToPos(time, "x", true);
      ctx.fillRect(x - pixel / 2, bbox.top, pixel, bbox.height);
      ctx.fill(
        new Path2D(`M${x - 4 * pixel} ${bbox.top - 6 * pixel}h${8 * pixel}L${x} ${bbox.top}`),
      );
    }
    ctx.restore();
  }
}
