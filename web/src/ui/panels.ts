// Which panel is open, and how the page is laid out for this screen. style/small.css has the same limits.
import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import type { Workspace } from "../state/workspace";

const TABS = ["Guide", "Sliders", "Why", "Charts", "Notebook", "Build", "Editor", "Log"] as const;
export type Tab = (typeof TABS)[number];

function screenIs(query: string): ReadonlySignal<boolean> {
  const media = matchMedia(query);
  const matches = signal(media.matches);
  media.addEventListener("change", () => {
    matches.value = media.matches;
  });
  return matches;
}

export class Panels {
  readonly phone = screenIs("(max-width: 600px), (max-height: 500px)");
  /** There is no room for the charts under the picture, so they are a panel. */
  readonly small = screenIs("(max-width: 1200px), (max-height: 500px)");
  private readonly upright = screenIs("(max-width: 900px) and (min-height: 601px)");
  readonly sharing = signal(false);
  readonly tabs = computed(() =>
    TABS.filter(
      (tab) =>
        (tab !== "Guide" || this.workspace.lab.model.value.profiles.length) &&
        (tab !== "Charts" || this.small.value),
    ),
  );
  /** Null while a phone's panel is folded away. */
  readonly open = computed(() => {
    if (this.phone.value && this.folded.value) return null;
    return this.tabs.value.includes(this.chosen.value) ? this.chosen.value : "Sliders";
  });
  /** On a phone or an upright tablet, writing takes the whole screen, as the keys will cover its foot. */
  readonly covering = computed(
    () =>
      (this.phone.value || this.upright.value) &&
      (this.open.value === "Editor" || this.open.value === "Notebook"),
  );
  private readonly chosen = signal<Tab>("Sliders");
  private readonly folded = signal(true);

  constructor(private readonly workspace: Workspace) {
    const { lab } = workspace;
    const guided = computed(() => (lab.opening.value.frame.tour?.profile ?? -1) >= 0);
    effect(() => {
      if (guided.value && this.chosen.peek() !== "Editor" && !this.building)
        this.chosen.value = "Guide";
    });
    effect(() => {
      if (lab.selected.value && !this.building) this.show("Why");
    });
    effect(() => {
      if (lab.opening.value && workspace.stalled.value && !this.building) this.show("Editor");
    });
  }

  private get building(): boolean {
    return this.chosen.peek() === "Build" && !(this.phone.peek() && this.folded.peek());
  }

  show(tab: Tab): void {
    this.chosen.value = tab;
    this.folded.value = false;
  }

  fold(): void {
    this.folded.value = true;
  }
}
