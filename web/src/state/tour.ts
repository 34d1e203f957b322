// The guide's tour so far, what she is saying now, and her voice.
import { computed, effect, signal } from "@preact/signals";
import type { Line, Stop } from "../engine/types";
import { spaced } from "../text/words";
import type { Deed, Lab } from "./lab";
import type { Player } from "./player";

export interface Exchange {
  number: number;
  deed: Deed;
  /** The title of the character who was asked. */
  who: string;
  question: string;
  lines: Line[];
}

export class Tour {
  private readonly asked = signal<Exchange[]>([]);
  /** A rewind takes back those that came later. */
  readonly exchanges = computed(() =>
    this.asked.value.filter(({ deed }) => this.lab.log.value.includes(deed)),
  );
  readonly stops = signal<Stop[]>([]);
  /** The question that has not been put yet. */
  readonly typed = signal("");
  readonly aloud = signal(false);
  readonly canSpeak = "speechSynthesis" in window;
  readonly info = computed(() => this.lab.frame.value.tour);
  readonly line = computed<Line | null>(
    () => this.stops.value.at(-1)?.lines[this.info.value?.line ?? -1] ?? null,
  );
  private readonly words = computed(() => this.line.value?.text);

  constructor(
    private readonly lab: Lab,
    player: Player,
  ) {
    let known = "";
    lab.frame.subscribe(({ tour }) => {
      const latest = JSON.stringify([tour?.first, tour?.stops]);
      if (latest !== known)
        this.stops.value = tour ? [...this.stops.peek().slice(0, tour.first), ...tour.stops] : [];
      known = latest;
    });
    lab.model.subscribe(() => {
      this.asked.value = [];
    });
    if (this.canSpeak)
      effect(() => this.speak(this.aloud.value && player.playing.value, player.speed.value));
  }

  titleOf(place: string): string {
    return this.info.peek()?.places.find(({ name }) => name === place)?.title ?? spaced(place);
  }

  async ask(topic: string): Promise<void> {
    const moment = await this.lab.engine.ask((service) => service.askAbout(topic));
    await this.lab.record(moment, `Guide asked about ${spaced(topic)}`);
  }

  /** The guide answers aloud, which the replay records. Any other character changes nothing by answering. */
  async question(profile: number): Promise<void> {
    const { engine, model } = this.lab;
    const { name, title } = model.peek().profiles[profile];
    const question = this.typed.value.trim();
    if (!question) return;
    const guiding = profile === this.info.peek()?.profile;
    const { lines, ...moment } = await engine.ask((service) =>
      guiding ? service.question(question) : service.interview(name, question),
    );
    if (this.typed.value.trim() === question) this.typed.value = "";
    const shown = this.lab.record(moment, `${title} was asked: ${question}`);
    const [before, deed] = [this.asked.peek(), this.lab.deeds.peek().at(-1) as Deed];
    this.asked.value = [...before, { number: before.length, deed, who: title, question, lines }];
    await shown;
  }

  /** At the world's own pace a slow voice may finish its sentence. At any faster, it could never catch up. */
  private speak(wanted: boolean, speed: number): void {
    const words = this.words.value;
    if (!wanted || speed > 1 || speechSynthesis.pending) speechSynthesis.cancel();
    if (!wanted || !words) return;
    const utterance = new SpeechSynthesisUtterance(words);
    utterance.lang = this.lab.model.peek().language;
    speechSynthesis.speak(utterance);
  }
}
