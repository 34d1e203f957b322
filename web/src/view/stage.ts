// The picture of the run: it keeps a view up to date, and says what that looks at.
import { effect, signal } from "@preact/signals";
import type { Agent, Point } from "../engine/types";
import type { Lab } from "../state/lab";
import type { Notices } from "../state/notices";
import type { Player } from "../state/player";
import { capital, spaced } from "../text/words";
import { takeInput } from "./controls";
import { Gaze } from "./gaze";
import { MapView } from "./map";
import { Marks, type Showing } from "./marks";
import { turn } from "./maths";
import { agentAt, NEAR_PIXELS } from "./picking";
import { Scene } from "./scene/scene";
import { type Figure, Tableau } from "./tableau";
import type { View } from "./view";
import { Walk } from "./walk";

const STILL = matchMedia("(prefers-reduced-motion: reduce)");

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
    names: true,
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
  /** The opening view keeps up with the animals, until the viewer takes it over. */
  tracking = false;
  private stale = true;
  /** A phone's panel can take the whole screen. */
  private covered = false;
  private laidOut = false;

  constructor(
    private readonly lab: Lab,
    private readonly player: Player,
    private readonly notices: Notices,
  ) {
    const [solid, flat, marks] = ["scene", "map", "marks"].map((className) =>
      this.element.appendChild(Object.assign(document.createElement("canvas"), { className })),
    );
    this.scene = Scene.open(solid, () => this.redraw());
    this.map = new MapView(flat);
    this.marks = new Marks(marks);
    this.walk = new Walk(lab, player, notices);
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
    takeInput(this, () => player.toggle());
    this.resize();
    new ResizeObserver(() => this.resize()).observe(this.element);
    this.animate();
  }

  get view(): View {
    return this.flat.value || !this.scene ? this.map : this.scene;
  }

  redraw(): void {
    this.stale = true;
  }

  show(changes: Partial<Showing>): void {
    this.showing.value = { ...this.showing.peek(), ...changes };
  }

  flatten(flat: boolean): void {
    this.flat.value = flat;
    if (flat && !this.following.value && !this.walk.agent.value) this.showAll();
  }

  zoom(factor: number): void {
    this.tracking = false;
    this.gaze.zoom(factor);
    this.redraw();
  }

  showAll(): void {
    this.tracking = false;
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
    else this.notices.say(`There is no ${spaced(this.tableau.model.species[species].name)} now.`);
  }

  follow(): void {
    const mover = this.tableau.crowds.findIndex(({ species, count }) => species.moves && count);
    if (!this.tableau.find(this.lab.selected.value) && mover >= 0) this.browse(mover, 1);
    const figure = this.tableau.find(this.lab.selected.value);
    if (!figure) this.notices.say("There is no animal to follow now.");
    this.companion = null;
    this.closeOn(figure);
  }

  letGo(): void {
    this.following.value = false;
  }

  async walkAs(species: number): Promise<void> {
    this.letGo();
    this.tracking = false;
    await this.walk.begin(species, this.tableau, this.gaze);
    this.element.focus();
  }

  /** While it follows, only a tap right on another animal changes the choice. */
  tap(pixel: Point): void {
    const { lab, view, tableau } = this;
    const species = this.dropping.value;
    const following = this.following.value;
    if (species !== null) {
      const place = view.locate(pixel);
      if (place) this.notices.act(() => lab.add(species, [place]));
      return;
    }
    const agent = agentAt(pixel, view, tableau, following ? 0 : NEAR_PIXELS, this.walk.agent.value);
    if (!following || (agent && tableau.model.species[agent.species].moves)) lab.select(agent);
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
    this.tracking = false;
    this.walk.end();
    this.following.value = true;
    this.gaze.distance = Math.min(
      this.gaze.distance,
      (this.flat.peek() ? 50 : 12) * figure.crowd.size(figure.row) * figure.crowd.look.length,
    );
    this.redraw();
  }

  private lookAfresh(): void {
    this.tracking = !this.flat.peek();
    if (this.flat.peek()) this.gaze.survey(this.tableau);
    else this.gaze.frame(this.tableau);
  }

  private restart(): void {
    const old = this.tableau;
    this.tableau = new Tableau(this.lab.opening.peek());
    const names = ({ model }: Tableau) =>
      String([model.title, ...model.species.map(({ name }) => name)]);
    const another =
      names(old) !== names(this.tableau) || old.relief.span !== this.tableau.relief.span;
    if (another) this.show({ recording: null });
    if (another || this.tracking) this.lookAfresh();
    this.following.value = false;
    this.dropping.value = null;
    this.joinTour();
    this.redraw();
  }

  private resize(): void {
    const { clientWidth, clientHeight } = this.element;
    this.covered = !clientWidth;
    if (this.covered) return;
    this.gaze.aspect = clientWidth / clientHeight;
    if (!this.laidOut && this.tracking) this.lookAfresh();
    this.laidOut = true;
    for (const part of [this.scene, this.map, this.marks])
      part?.resize(clientWidth, clientHeight || 1);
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
      const shows = !this.flat.value || this.tableau.lively;
      const changed = (this.tableau.pass(seconds) && shows) || this.stale || this.walk.held.size;
      if (changed && this.tracking && !STILL.matches && this.dropping.value === null)
        this.gaze.track(this.tableau, seconds);
      if (changed && !this.covered) this.draw();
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

  /** A scenario is about its guide when she was chosen, or is the first of its species. */
  private joinTour(): void {
    const chosen = this.tableau.guide && this.lab.opening.peek().guide;
    if (chosen || (this.tableau.guide?.crowd === this.tableau.crowds[0] && !this.flat.peek()))
      this.accompany(this.tableau.frame.tour);
  }

  /** The one that it followed has gone, or is no longer chosen. */
  private lose(): void {
    const agent = this.companion ?? this.lab.selected.value;
    if (agent) this.notices.say(`${capital(this.lab.fateOf(agent))}.`);
    this.letGo();
  }

  private draw(): void {
    const { tableau, gaze, view } = this;
    const walker = this.walk.agent.value;
    const chosen = tableau.find(this.lab.selected.value);
    const centre =
      tableau.find(walker) ??
      (this.following.value ? (tableau.find(this.companion) ?? chosen) : null);
    if (!centre && this.following.value) this.lose();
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
    const touring =
      tableau.guide?.crowd === tableau.crowds[0] || (!!this.companion && this.following.value);
    this.marks.draw(view, tableau, gaze, {
      ...this.showing.value,
      names: this.showing.value.names && !walker,
      touring,
      chosen,
    });
  }
}
