// The picture of the run: it keeps a view up to date, and takes what users do to it.
import { effect, signal } from "@preact/signals";
import type { Agent, Point } from "../engine/types";
import type { Lab } from "../state/lab";
import type { Player } from "../state/player";
import { Gaze } from "./gaze";
import { listen } from "./gestures";
import { MapView } from "./map";
import { Marks, type Showing } from "./marks";
import { turn } from "./maths";
import { Scene } from "./scene/scene";
import { type Figure, Tableau } from "./tableau";
import type { View } from "./view";
import { type Move, Walk } from "./walk";

const PICKING_PIXELS = 28;
const ARROWS: Record<string, [Move, number, number]> = {
  arrowup: ["ahead", 0, 1],
  arrowdown: ["back", 0, -1],
  arrowleft: ["left", 1, 0],
  arrowright: ["right", -1, 0],
};
const LETTERS: Record<string, string> = {
  KeyW: "arrowup",
  KeyS: "arrowdown",
  KeyA: "arrowleft",
  KeyD: "arrowright",
};

export class Stage {
  readonly element = document.createElement("div");
  readonly gaze = new Gaze();
  readonly walk: Walk;
  /** Null without WebGL. */
  readonly scene: Scene | null;
  readonly flat = signal(false);
  /** Pixels in a metre on the map; null in 3D. */
  readonly scale = signal<number | null>(null);
  readonly following = signal(false);
  /** The agent that it follows, when that is not the chosen one. */
  private companion: Agent | null = null;
  readonly showing = signal<Showing>({
    trails: false,
    zones: false,
    outlines: true,
    recording: null,
    stretched: false,
  });
  /** The species that a tap puts down, or null if a tap chooses an animal. */
  readonly dropping = signal<number | null>(null);
  tableau: Tableau;

  private readonly map: MapView;
  private readonly marks: Marks;
  private stale = true;

  constructor(
    private readonly lab: Lab,
    private readonly player: Player,
  ) {
    const [solid, flat, marks] = ["scene", "map", "marks"].map((className) =>
      this.element.appendChild(Object.assign(document.createElement("canvas"), { className })),
    );
    this.scene = Scene.open(solid, () => this.redraw());
    this.map = new MapView(flat);
    this.marks = new Marks(marks);
    this.walk = new Walk(lab, player);
    this.tableau = new Tableau(lab.opening.value);
    this.flat.value = !this.scene;
    this.lookAfresh();
    this.joinTour();

    lab.frame.subscribe((frame) => {
      if (this.tableau.model !== lab.model.value) this.restart();
      this.tableau.take(frame, player.glide, lab.selected.value);
    });
    for (const source of [this.showing, this.following, this.walk.agent])
      source.subscribe(() => this.redraw());
    effect(() => {
      solid.hidden = this.flat.value;
      flat.hidden = !this.flat.value;
      this.redraw();
    });
    this.takeInput();
    this.resize();
    new ResizeObserver(() => this.resize()).observe(this.element);
    this.animate();
  }

  private get view(): View {
    return this.flat.value || !this.scene ? this.map : this.scene;
  }

  redraw(): void {
    this.stale = true;
  }

  zoom(factor: number): void {
    this.gaze.zoom(factor);
    this.redraw();
  }

  showAll(): void {
    this.walk.end();
    this.following.value = false;
    if (this.flat.value) this.gaze.survey(this.tableau);
    else this.gaze.takeInAll(this.tableau);
    this.redraw();
  }

  /** Chooses the next living agent of a species, or the one before. */
  browse(species: number, by: 1 | -1): void {
    const ids = this.tableau.crowds[species].population.ids.toSorted();
    const chosen = this.lab.selected.value;
    const at = chosen?.species === species ? ids.indexOf(chosen.id) + by : 0;
    if (ids.length) this.lab.select({ species, id: ids[(at + ids.length) % ids.length] });
  }

  follow(): void {
    const mover = this.tableau.crowds.findIndex(({ species, count }) => species.moves && count);
    if (!this.tableau.find(this.lab.selected.value) && mover >= 0) this.browse(mover, 1);
    const figure = this.tableau.find(this.lab.selected.value);
    this.companion = null;
    this.closeOn(figure);
  }

  /** Follows an agent without choosing it, so that nothing is drawn over it. */
  accompany(agent: Agent | null): void {
    this.companion = agent;
    const figure = this.tableau.find(agent);
    if (figure) Object.assign(this.gaze, { dip: 0.14, bearing: figure.heading });
    this.closeOn(figure);
  }

  private closeOn(figure: Figure | null): void {
    if (!figure) return;
    this.walk.end();
    this.following.value = true;
    this.gaze.distance = Math.min(
      this.gaze.distance,
      (this.flat.peek() ? 50 : 12) * figure.crowd.size(figure.row) * figure.crowd.look.length,
    );
    this.redraw();
  }

  private lookAfresh(): void {
    if (this.flat.peek()) this.gaze.survey(this.tableau);
    else this.gaze.frame(this.tableau);
  }

  private restart(): void {
    const old = this.tableau;
    this.tableau = new Tableau(this.lab.opening.peek());
    if (
      old.model.title !== this.tableau.model.title ||
      old.relief.span !== this.tableau.relief.span
    )
      this.lookAfresh();
    this.following.value = false;
    this.dropping.value = null;
    this.joinTour();
    this.redraw();
  }

  private resize(): void {
    const { clientWidth, clientHeight } = this.element;
    for (const part of [this.scene, this.map, this.marks])
      part?.resize(clientWidth || 1, clientHeight || 1);
    this.redraw();
  }

  private animate(): void {
    let last = performance.now();
    const again = (now: number) => {
      requestAnimationFrame(again);
      const seconds = Math.min(Math.max(now - last, 0) / 1000, 0.25);
      last = now;
      this.walk.steer(this.tableau, this.gaze, seconds);
      this.player.tick(seconds);
      this.lookAhead(seconds);
      if (this.tableau.pass(seconds) || this.stale || this.walk.held.size) this.draw();
    };
    requestAnimationFrame(again);
  }

  /** While the guide walks, the eye comes round behind her, to see what she is coming to. */
  private lookAhead(seconds: number): void {
    const { guide, frame } = this.tableau;
    if (
      guide &&
      frame.tour?.walking &&
      this.companion &&
      this.following.value &&
      this.player.playing.value
    )
      this.gaze.bearing += turn(this.gaze.bearing, guide.heading) * seconds * 0.7;
  }

  /** A scenario is about its guide when she is the first of its species. */
  private joinTour(): void {
    if (this.tableau.guide?.crowd === this.tableau.crowds[0] && !this.flat.peek())
      this.accompany(this.tableau.frame.tour);
  }

  private draw(): void {
    const { tableau, gaze, view } = this;
    const walker = this.walk.agent.value;
    const chosen = tableau.find(this.lab.selected.value);
    const centre =
      tableau.find(walker) ??
      (this.following.value ? (tableau.find(this.companion) ?? chosen) : null);
    if (centre)
      Object.assign(gaze, {
        x: centre.x,
        y: centre.y,
        lift:
          centre.crowd.look.altitude +
          (centre.crowd.look.height * centre.crowd.size(centre.row)) / 2,
      });
    this.stale = false;
    view.draw(tableau, gaze, walker);
    this.scale.value = view.scale ?? null;
    this.marks.draw(view, tableau, this.showing.value, chosen);
  }

  /** Animals are preferred to the trees and rocks beside them. */
  private agentAt(pixel: Point): Agent | null {
    let best: Agent | null = null;
    let least = PICKING_PIXELS;
    this.tableau.crowds.forEach((crowd, species) => {
      const { look, shown } = crowd;
      for (let row = 0; row < crowd.count; row++) {
        const at = this.view.project(
          shown.x[row],
          shown.y[row],
          look.altitude + (look.height * crowd.size(row)) / 2,
        );
        const gap = at
          ? Math.hypot(at.x - pixel.x, at.y - pixel.y) + (look.scenery ? PICKING_PIXELS / 2 : 0)
          : Infinity;
        if (gap < least) [best, least] = [{ species, id: crowd.population.ids[row] }, gap];
      }
    });
    return best;
  }

  private tap(pixel: Point): void {
    const species = this.dropping.value;
    const place = this.view.locate(pixel);
    if (species === null) this.lab.select(this.agentAt(pixel));
    else if (place) this.lab.attempt(() => this.lab.add(species, [place]));
  }

  private drag(dx: number, dy: number, other: boolean): void {
    const across = Math.min(this.element.clientWidth, this.element.clientHeight);
    if (this.walk.agent.value) this.gaze.bearing += dx / across;
    else if (this.flat.value || other) {
      this.following.value = false;
      this.gaze.pan(-dx / across, dy / across, this.flat.value ? Math.PI / 2 : this.gaze.bearing);
    } else this.gaze.orbit((-3 * dx) / across, (2 * dy) / across);
    this.redraw();
  }

  /** Gives false for a key that means nothing here. */
  private press(event: KeyboardEvent, down: boolean): boolean {
    const arrow = ARROWS[LETTERS[event.code] ?? event.key.toLowerCase()];
    if (event.ctrlKey || event.metaKey || event.altKey) return false;
    if (this.walk.agent.value && (arrow || event.key === "Shift"))
      this.walk.held[down ? "add" : "delete"](arrow?.[0] ?? "run");
    else if (!down) return false;
    else if (arrow) this.drag(30 * arrow[1], 30 * arrow[2], event.shiftKey);
    else if (event.key === "+" || event.key === "=") this.zoom(1.25);
    else if (event.key === "-") this.zoom(0.8);
    else if (event.key === "Enter")
      this.tap({ x: this.element.clientWidth / 2, y: this.element.clientHeight / 2 });
    else if (event.key === " ") this.player.toggle();
    else if (event.key === "Escape") {
      this.walk.end();
      this.dropping.value = null;
    } else return false;
    return true;
  }

  private takeInput(): void {
    const { element } = this;
    Object.assign(element, { className: "picture", tabIndex: 0, role: "application" });
    element.ariaLabel =
      "The world. Arrow keys turn it, and with shift move it. Plus and minus zoom. Enter chooses what is in the middle.";
    element.addEventListener(
      "keydown",
      (event) => this.press(event, true) && event.preventDefault(),
    );
    element.addEventListener("keyup", (event) => this.press(event, false));
    element.addEventListener("blur", () => this.walk.held.clear());
    listen(element, {
      tap: (pixel) => this.tap(pixel),
      drag: (...move) => this.drag(...move),
      zoom: (factor) => this.zoom(factor),
    });
  }
}
