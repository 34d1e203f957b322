// What is drawn over either view: trails, lines, zones, tracks, kills and gauges.
import type { Outline } from "../engine/outlines";
import type { Point, Zone } from "../engine/types";
import type { Recording } from "../state/recording";
import { spaced } from "../text/words";
import type { Crowd } from "./crowd";
import type { Gaze } from "./gaze";
import { mix } from "./maths";
import { drawNames } from "./name_tags";
import type { Stroke } from "./overlays";
import { arc, INK, Pen } from "./pen";
import { drawReasons } from "./reason_marks";
import { type Figure, KILL_SECONDS, type Tableau } from "./tableau";
import { fit, type View } from "./view";

export const RECORDED = { colour: "#6b1d7e", trail: 75, labelled: 12 };
export const KILL_COLOUR = "#8b1a1a";

const MOST_GAUGES = 1000;

export interface Showing {
  names: boolean;
  trails: boolean;
  zones: boolean;
  outlines: boolean;
  recording: Recording | null;
  /** The recording is scaled to fill the world. */
  stretched: boolean;
}

interface Attention {
  chosen: Figure | null;
  /** The viewer is with the guide, so the places of her tour are named. */
  touring: boolean;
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
  private context!: CanvasRenderingContext2D;
  private pen!: Pen;

  constructor(private readonly canvas: HTMLCanvasElement) {}

  resize(width: number, height: number): void {
    this.context = fit(this.canvas, width, height);
    this.context.font = "600 12px system-ui, sans-serif";
    this.context.textAlign = "center";
    this.context.textBaseline = "middle";
  }

  draw(view: View, tableau: Tableau, gaze: Gaze, showing: Showing & Attention): void {
    const { context } = this;
    const { chosen, touring } = showing;
    const pen = new Pen(context, view);
    this.pen = pen;
    context.clearRect(0, 0, pen.width, pen.height);
    if (showing.outlines) for (const own of tableau.outlines) this.drawOutline(own, tableau);
    if (touring) this.drawTour(tableau);
    for (const stroke of tableau.strokes) this.drawStroke(stroke);
    context.globalAlpha = 1;
    for (const agent of tableau.frame.tracked) this.drawTracked(tableau.find(agent));
    if (showing.trails) this.drawTrails(tableau);
    if (showing.zones) for (const zone of tableau.shapedZones) this.drawZone(zone);
    this.drawRecording(tableau, showing);
    for (const kill of tableau.kills) {
      context.globalAlpha = 1 - kill.age / KILL_SECONDS;
      pen.ring(view.project(kill.x, kill.y), 5 + 10 * kill.age, KILL_COLOUR);
    }
    context.globalAlpha = 1;
    for (const crowd of tableau.crowds) this.drawGauges(crowd);
    if (chosen && tableau.frame.why) drawReasons(pen, tableau, chosen, tableau.frame.why);
    if (showing.names) drawNames(pen, tableau, gaze);
  }

  private drawTour({ guide, frame, performance }: Tableau): void {
    if (!guide) return;
    const { clientWidth, clientHeight } = this.canvas;
    const feet = this.pen.view.project(guide.x, guide.y);
    if (feet) performance.draw(this.context, feet, clientWidth, clientHeight);
    for (const { title, x, y } of frame.tour?.places ?? [])
      this.pen.label(
        title,
        this.pen.view.project(x, y, 2 * guide.crowd.look.height * guide.crowd.size(guide.row)),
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
      const pixel = this.pen.view.project(x, y);
      this.pen.stroke(this.pen.path(points), `${RECORDED.colour}90`, 2);
      this.pen.ring(pixel, 8, "#fff");
      this.pen.ring(pixel, 6, RECORDED.colour);
      if (few) this.pen.label(label, pixel && { x: pixel.x, y: pixel.y - 22 }, RECORDED.colour);
    }
  }

  private drawStroke(stroke: Stroke): void {
    const { shape, colour, size, toX, toY } = stroke;
    this.context.globalAlpha = stroke.opacity;
    if (shape === "line")
      this.pen.stroke(this.pen.path([stroke, { x: toX, y: toY }]), colour, size);
    else if (shape === "ring") this.pen.stroke(this.pen.path(arc(stroke, size)), colour, 3);
    else
      for (const radius of [1, 3])
        this.pen.ring(this.pen.view.project(stroke.x, stroke.y), radius, colour);
  }

  /** An animal would be lost among the lines of its own track. */
  private drawTracked(figure: Figure | null): void {
    if (!figure) return;
    const pixel = this.pen.view.project(figure.x, figure.y, figure.crowd.look.altitude);
    this.pen.ring(pixel, 13, "#fff");
    this.pen.ring(pixel, 15, figure.crowd.species.colour);
  }

  private drawGauges(crowd: Crowd): void {
    const pen = this.context;
    const { shown, look, population } = crowd;
    if (crowd.count > MOST_GAUGES) return;
    population.gauge?.forEach((value, row) => {
      const top =
        value > 0.03 &&
        this.pen.view.project(
          shown.x[row],
          shown.y[row],
          look.altitude + look.height * crowd.size(row),
        );
      if (!top) return;
      pen.fillStyle = INK;
      pen.fillRect(top.x - 8, top.y - 14, 16, 5);
      pen.fillStyle = look.gaugeColour;
      pen.fillRect(top.x - 7, top.y - 13, 14 * Math.min(value, 1), 3);
    });
  }

  private drawTrails({ trails, crowds }: Tableau): void {
    this.context.globalAlpha = 0.6;
    trails.forEach(({ paths }, species) => {
      const { look } = crowds[species];
      for (const points of paths.values())
        this.pen.stroke(this.pen.path(points, look.altitude), crowds[species].species.colour, 1.5);
    });
    this.context.globalAlpha = 1;
  }

  private drawOutline({ chains, colour, zone }: Outline, { relief }: Tableau): void {
    const path = new Path2D();
    for (const chain of chains)
      this.pen.path(this.pen.view.scale ? chain : draped(chain, relief.span / 150), 0, path);
    this.pen.stroke(path, colour, zone ? 1.5 : 2.5);
  }

  private drawZone(zone: Zone): void {
    this.pen.stroke(this.pen.path(outline(zone)), "#fff", 2, [7, 6]);
    this.pen.label(
      spaced(zone.name),
      this.pen.view.project(zone.x, zone.y + zone.height / 2),
      "#fff",
    );
  }
}
