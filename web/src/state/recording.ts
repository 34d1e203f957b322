// A tracks.csv, to be played beside the simulation.
import { Problem } from "../engine/problem";
import type { Point } from "../engine/types";
import { cellsOf } from "../text/csv";

interface Path {
  label: string;
  /** In order of time. A missing position is NaN. */
  samples: (Point & { time: number })[];
}

const MOST_BYTES = 200e6;

export class Recording {
  readonly paths: Path[];
  /** The furthest east and north that it goes, and how long it lasts. */
  readonly reach = { x: 0, y: 0, time: 0 };

  static async open(file: File): Promise<Recording> {
    if (file.size > MOST_BYTES)
      throw new Problem(
        "these tracks are too large to play; thin them with `ecotone measure --resample`",
      );
    return new Recording(file.name, await file.text());
  }

  constructor(
    readonly name: string,
    text: string,
  ) {
    const [heading, ...lines] = text.split(/\r\n?|\n/);
    const columns = ["time", "species", "id", "x", "y"].map((key) => cellsOf(heading).indexOf(key));
    if (columns.includes(-1))
      throw new Problem(
        `\`${name}\` is not a tracks.csv; \`ecotone measure FILE --out DIR\` writes one from any tracking file`,
      );
    const paths = new Map<string, Path>();
    lines.forEach((line, i) => {
      if (!line.trim()) return;
      const cells = cellsOf(line);
      const [when, species, id, east, north] = columns.map((column) => cells[column] ?? "");
      const [time, x, y] = [when, east, north].map((cell) => (cell ? Number(cell) : NaN));
      if (!Number.isFinite(time)) throw new Problem(`line ${i + 2} of \`${name}\` has no time`);
      const path = paths.get(`${species}\n${id}`) ?? { label: id, samples: [] };
      paths.set(`${species}\n${id}`, path);
      path.samples.push({ time, x, y });
      for (const key of ["x", "y", "time"] as const)
        this.reach[key] = Math.max(this.reach[key], { x, y, time }[key] || 0);
    });
    this.paths = [...paths.values()];
    if (!this.paths.length) throw new Problem(`\`${name}\` has no rows`);
    for (const { samples } of this.paths) samples.sort((a, b) => a.time - b.time);
  }

  /** Each animal that is being tracked at this time: its latest `length` positions, which end where it is. */
  at(time: number, length: number): { label: string; trail: Point[] }[] {
    return this.paths.flatMap(({ label, samples }) => {
      let [next, end] = [0, samples.length];
      while (next < end) {
        const middle = (next + end) >> 1;
        if (samples[middle].time < time - 1e-9) next = middle + 1;
        else end = middle;
      }
      const [before, after] = [samples[next - 1], samples[next]];
      if (!after || (!before && after.time > time + 1e-9)) return [];
      const share = before ? (after.time - time) / (after.time - before.time) : 0;
      const here =
        share > 1e-6
          ? { x: after.x + share * (before.x - after.x), y: after.y + share * (before.y - after.y) }
          : after;
      const trail = [...samples.slice(Math.max(0, next - length), next), here].filter(({ x, y }) =>
        Number.isFinite(x + y),
      );
      return trail.length ? [{ label, trail }] : [];
    });
  }
}
