// What is drawn over either view: trails, lines, zones, kills, and what the chosen animal senses and wants.
import type { Outline } from "../engine/outlines";
import type { Explanation, Point, Zone } from "../engine/types";
import type { Recording } from "../state/recording";
import { spaced } from "../text/words";
import type { Crowd } from "./crowd";
import { mix } from "./maths";
import type { Stroke } from "./overlays";
import { type Figure, KILL_SECONDS, type Tableau } from "./tableau";
import { fit, type View } from "./view";

/** Okabe and Ito's colours. Arrows and cones are labelled as well. */
const PALETTE = ["#d55e00", "#0072b2", "#cc79a7", "#009e73", "#e69f00", "#56b4e9", "#333333"];
export const markColour = (index: number): string => PALETTE[index % PALETTE.length];

const ARROW_PIXELS = { least: 24, most: 120 };
const LEAST_LABELLED_SHARE = 0.2;
const RECORDED = { colour: "#6b1d7e", trail: 75, labelled: 12 };
const MOST_GAUGES = 1000;

const along = ({ x, y }: Point, angle: number, length: number): Point => ({
  x: x + length * Math.cos(angle),
  y: y + length * Math.sin(angle),
});

export interface Showing {
  trails: boolean;
  zones: boolean;
  outlines: boolean;
  recording: Recording | null;
  /** The recording is scaled to fill the world. */
  stretched: boolean;
}

function arc(
  { x, y }: Point,
  radius: number,
  from = 0,
  sweep = 2 * Math.PI,
  tallness = 1,
): Point[] {
  return Array.from({ length: 65 }, (_, i) => {
    const angle = from + (sweep * i) / 64;
    return { x: x + radius * Math.cos(angle), y: y + tallness * radius * Math.sin(angle) };
  });
}

function outline(zone: Zone): Point[] {
  if (zone.round) return arc(zone, zone.width / 2, 0, 2 * Math.PI, zone.height / zone.width);
  return arc({ x: 0, y: 0 }, 1).map(({ x, y }) => {
    const reach = 2 * Math.max(Math.abs(x), Math.abs(y));
    return { x: zone.x + (zone.width * x) / reach, y: zone.y + (zone.height * y) / reach };
  });
}

/** Adds points to stretches that are longer than `most`, so that a line lies on the hills. */
function draped(points: Point[], most: number): Point[] {
  return points.flatMap((to, i) => {
    const from = points[i - 1] ?? to;
    const pieces = Math.min(Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / most), 1000);
    if (pieces < 2) return to;
    return Array.from({ length: pieces }, (_, piece) => ({
      x: mix(from.x, to.x, (piece + 1) / pieces),
      y: mix(from.y, to.y, (piece + 1) / pieces),
    }));
  });
}

export class Marks {
  private pen!: CanvasRenderingContext2D;
  private view!: View;
  private labels: DOMRect[] = [];

  constructor(private readonly canvas: HTMLCanvasElement) {}

  resize(width: number, height: number): void {
    this.pen = fit(this.canvas, width, height);
    this.pen.font = "600 12px system-ui, sans-serif";
    this.pen.textAlign = "center";
    this.pen.textBaseline = "middle";
  }

  draw(view: View, tableau: Tableau, showing: Showing, chosen: Figure | null): void {
    const { pen } = this;
    this.view = view;
    this.labels = [];
    pen.clearRect(0, 0, this.canvas.width, this.canvas.height);
    if (showing.outlines) for (const own of tableau.outlines) this.drawOutline(own, tableau);
    this.drawTour(tableau);
    for (const stroke of tableau.strokes) this.drawStroke(stroke);
    pen.globalAlpha = 1;
    for (const agent of tableau.frame.tracked) this.drawTracked(tableau.find(agent));
    if (showing.trails) this.drawTrails(tableau);
    if (showing.zones) for (const zone of tableau.shapedZones) this.drawZone(zone);
    this.drawRecording(tableau, showing);
    for (const kill of tableau.kills) {
      pen.globalAlpha = 1 - kill.age / KILL_SECONDS;
      this.ring(view.project(kill.x, kill.y), 5 + 10 * kill.age, "#8b1a1a");
    }
    pen.globalAlpha = 1;
    for (const crowd of tableau.crowds) this.drawGauges(crowd);
    if (chosen && tableau.frame.why) this.drawReasons(chosen, tableau.frame.why);
  }

  private path(points: Point[], lift = 0, path = new Path2D()): Path2D {
    let joined = false;
    for (const { x, y } of points) {
      const pixel = this.view.project(x, y, lift);
      if (pixel && joined) path.lineTo(pixel.x, pixel.y);
      else if (pixel) path.moveTo(pixel.x, pixel.y);
      joined = !!pixel;
    }
    return path;
  }

  private stroke(path: Path2D, colour: string, width: number, dashes: number[] = []): void {
    this.pen.strokeStyle = colour;
    this.pen.lineWidth = width;
    this.pen.setLineDash(dashes);
    this.pen.stroke(path);
    this.pen.setLineDash([]);
  }

  private ring(pixel: Point | null, radius: number, colour: string): void {
    if (!pixel) return;
    const path = new Path2D();
    path.arc(pixel.x, pixel.y, radius, 0, 2 * Math.PI);
    this.stroke(path, colour, 2);
  }

  /** It moves down until it is clear of the others. */
  private label(text: string, pixel: Point | null, colour: string): void {
    if (!pixel) return;
    const { pen } = this;
    const width = pen.measureText(text).width + 18;
    const box = new DOMRect(pixel.x - width / 2, pixel.y - 9, width, 18);
    const hides = (other: DOMRect) =>
      box.left < other.right &&
      other.left < box.right &&
      box.top < other.bottom &&
      other.top < box.bottom;
    while (this.labels.some(hides)) box.y += 5;
    this.labels.push(box);
    pen.fillStyle = "#ffffffe0";
    pen.fillRect(box.x, box.y, box.width, box.height);
    pen.fillStyle = colour;
    pen.fillRect(box.x, box.y, 5, box.height);
    pen.fillStyle = "#1d2a24";
    pen.fillText(text, pixel.x + 2, box.y + 10);
  }

  /** Places are named only while a guide lives. */
  private drawTour({ guide, frame, performance }: Tableau): void {
    if (!guide) return;
    const { clientWidth, clientHeight } = this.canvas;
    const feet = this.view.project(guide.x, guide.y);
    if (feet) performance.draw(this.pen, feet, clientWidth, clientHeight);
    for (const { title, x, y } of frame.tour?.places ?? [])
      this.label(
        title,
        this.view.project(x, y, 2 * guide.crowd.look.height * guide.crowd.size(guide.row)),
        guide.crowd.species.colour,
      );
  }

  private drawRecording({ frame, relief }: Tableau, { recording, stretched }: Showing): void {
    if (!recording) return;
    const scale = stretched
      ? Math.min(relief.width / recording.reach.x, relief.height / recording.reach.y)
      : 1;
    const few = recording.paths.length <= RECORDED.labelled;
    for (const { label, trail } of recording.at(frame.about.time, few ? RECORDED.trail : 3)) {
      const points = trail.map(({ x, y }) => ({ x: scale * x, y: scale * y }));
      const { x, y } = points[points.length - 1];
      const pixel = this.view.project(x, y);
      this.stroke(this.path(points), `${RECORDED.colour}90`, 2);
      this.ring(pixel, 8, "#fff");
      this.ring(pixel, 6, RECORDED.colour);
      if (few) this.label(label, pixel && { x: pixel.x, y: pixel.y - 22 }, RECORDED.colour);
    }
  }

  private drawStroke(stroke: Stroke): void {
    const { shape, colour, size, toX, toY } = stroke;
    this.pen.globalAlpha = stroke.opacity;
    if (shape === "line") this.stroke(this.path([stroke, { x: toX, y: toY }]), colour, size);
    else if (shape === "ring") this.stroke(this.path(arc(stroke, size)), colour, 3);
    else
      for (const radius of [1, 3]) this.ring(this.view.project(stroke.x, stroke.y), radius, colour);
  }

  /** An animal would be lost among the lines of its own track. */
  private drawTracked(figure: Figure | null): void {
    if (!figure) return;
    const pixel = this.view.project(figure.x, figure.y, figure.crowd.look.altitude);
    this.ring(pixel, 13, "#fff");
    this.ring(pixel, 15, figure.crowd.species.colour);
  }

  private drawGauges(crowd: Crowd): void {
    const { pen } = this;
    const { shown, look, population } = crowd;
    if (crowd.count > MOST_GAUGES) return;
    population.gauge?.forEach((value, row) => {
      const top =
        value > 0.03 &&
        this.view.project(
          shown.x[row],
          shown.y[row],
          look.altitude + look.height * crowd.size(row),
        );
      if (!top) return;
      pen.fillStyle = "#1d2a24";
      pen.fillRect(top.x - 8, top.y - 14, 16, 5);
      pen.fillStyle = "#ffd94a";
      pen.fillRect(top.x - 7, top.y - 13, 14 * Math.min(value, 1), 3);
    });
  }

  private drawTrails({ trails, crowds }: Tableau): void {
    this.pen.globalAlpha = 0.6;
    trails.forEach(({ paths }, species) => {
      const { look } = crowds[species];
      for (const points of paths.values())
        this.stroke(this.path(points, look.altitude), crowds[species].species.colour, 1.5);
    });
    this.pen.globalAlpha = 1;
  }

  private drawOutline({ chains, colour, zone }: Outline, { relief }: Tableau): void {
    const path = new Path2D();
    for (const chain of chains)
      this.path(this.view.scale ? chain : draped(chain, relief.span / 150), 0, path);
    this.stroke(path, colour, zone ? 1.5 : 2.5);
  }

  private drawZone(zone: Zone): void {
    this.stroke(this.path(outline(zone)), "#fff", 2, [7, 6]);
    this.label(spaced(zone.name), this.view.project(zone.x, zone.y + zone.height / 2), "#fff");
  }

  private drawReasons(figure: Figure, why: Explanation): void {
    const lift = figure.crowd.look.altitude;
    why.percepts.forEach((percept, i) => {
      const { range, angle, count } = percept;
      const focus = { x: figure.x + percept.x, y: figure.y + percept.y };
      if (range > 0 && Number.isFinite(range))
        this.drawCone(figure, range, angle, markColour(i), spaced(percept.name));
      if (count) this.stroke(this.path([figure, focus], lift), markColour(i), 1.5, [2, 4]);
    });
    this.drawPulls(figure, why.pulls, lift);
    const pixel = this.view.project(figure.x, figure.y, lift);
    this.ring(pixel, 9, "#fff");
    this.ring(pixel, 11, "#1d2a24");
  }

  private drawCone(
    figure: Figure,
    range: number,
    angle: number,
    colour: string,
    name: string,
  ): void {
    const lift = figure.crowd.look.altitude;
    const rim = arc(figure, range, figure.heading - angle / 2, angle);
    const points = angle < 6.28 ? [figure, ...rim, figure] : rim;
    const path = this.path(points, lift);
    this.pen.fillStyle = `${colour}1c`;
    if (points.every(({ x, y }) => this.view.project(x, y, lift))) this.pen.fill(path);
    this.stroke(path, colour, 1.5);
    const [centre, front] = [figure, rim[32]].map(({ x, y }) => this.view.project(x, y, lift));
    if (centre && front && Math.hypot(front.x - centre.x, front.y - centre.y) > 50)
      this.label(name, front, colour);
  }

  /** Lengths are in pixels, so that an arrow that points away from the eye is not lost. */
  private drawPulls({ x, y }: Point, pulls: Explanation["pulls"], lift: number): void {
    const from = this.view.project(x, y, lift);
    const strongest = Math.max(...pulls.map((pull) => Math.hypot(pull.x, pull.y)));
    const arrows = pulls.flatMap((pull, i) => {
      const share = Math.hypot(pull.x, pull.y) / strongest;
      const ahead = this.view.project(
        x + (1e-3 * pull.x) / strongest,
        y + (1e-3 * pull.y) / strongest,
        lift,
      );
      if (!from || !ahead || !(share > 0)) return [];
      const angle = Math.atan2(ahead.y - from.y, ahead.x - from.x);
      const length = ARROW_PIXELS.least + share * (ARROW_PIXELS.most - ARROW_PIXELS.least);
      const tip = along(from, angle, length);
      const [root, left, right] = [
        along(from, angle, 12),
        along(tip, angle + 2.65, 9),
        along(tip, angle - 2.65, 9),
      ];
      const arrow = new Path2D(
        `M${root.x} ${root.y}L${tip.x} ${tip.y}M${left.x} ${left.y}L${tip.x} ${tip.y}L${right.x} ${right.y}`,
      );
      this.stroke(arrow, "#fff", 6);
      this.stroke(arrow, markColour(i), 3);
      return share < LEAST_LABELLED_SHARE
        ? []
        : [{ name: spaced(pull.rule), tip, angle, colour: markColour(i) }];
    });
    for (const { name, tip, angle, colour } of arrows) {
      const clear = this.pen.measureText(name).width / 2 + 16;
      this.label(name, { x: along(tip, angle, clear).x, y: along(tip, angle, 18).y }, colour);
    }
  }
}
