// What the lab has to say: that something was done, or why it was not.
import { signal } from "@preact/signals";
import { Closed } from "../engine/connect";
import { complaintOf } from "../engine/problem";
import { sentence } from "../text/words";

export interface Notice {
  text: string;
  bad: boolean;
  offer?: { label: string; act(): unknown };
}

const READING_MS = { least: 4000, eachLetter: 60 };

export class Notices {
  readonly shown = signal<Notice | null>(null);

  /** It goes by itself, unless it has an offer. */
  say(text: string, offer?: Notice["offer"]): void {
    const notice = { text, bad: false, offer };
    this.shown.value = notice;
    if (!offer)
      setTimeout(
        () => this.shown.value === notice && this.clear(),
        READING_MS.least + READING_MS.eachLetter * text.length,
      );
  }

  complain(thrown: unknown): void {
    if (!(thrown instanceof Closed))
      this.shown.value = { text: sentence(complaintOf(thrown)), bad: true };
  }

  clear(): void {
    this.shown.value = null;
  }

  /** A complaint lasts until the user next does or types something. */
  forgive(): void {
    if (this.shown.peek()?.bad) this.clear();
  }

  /** Shows whatever goes wrong in `action`, and then gives undefined. */
  async attempt<T>(action: () => T | Promise<T>): Promise<T | undefined> {
    try {
      return await action();
    } catch (thrown) {
      this.complain(thrown);
    }
  }

  /** The same for something that the user does. */
  act<T>(action: () => T | Promise<T>): Promise<T | undefined> {
    this.forgive();
    return this.attempt(action);
  }
}
