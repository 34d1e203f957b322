// What `ecotone lab` put into this page, and copies of the page that open with another set-up.
import type { Files } from "../engine/sources";
import { fromBase64 } from "../text/base64";
import { linkTo, plainSetup, readLink, type Setup } from "./setup";

interface Packed {
  shipped: Record<string, string>;
  files: Record<string, string>;
  scenario: string;
  /** Only in a page that was saved from the lab. */
  link?: string;
}

const unpack = (files: Record<string, string>): Files =>
  new Map(Object.entries(files).map(([name, text]) => [name, fromBase64(text)]));

/** Make it before anything is drawn. */
export class Page {
  readonly shipped: Files;
  readonly setup: Setup;

  private readonly packed: Packed;
  private readonly untouched = document.documentElement.cloneNode(true) as HTMLElement;

  constructor() {
    this.packed = JSON.parse(document.getElementById("files")?.textContent ?? "");
    const { shipped, files, scenario, link } = this.packed;
    const opening = scenario || (document.documentElement.dataset.opening ?? "");
    this.shipped = unpack(shipped);
    this.setup = readLink(link ?? "") ?? plainSetup({ scenario: opening, files: unpack(files) });
  }

  copyWith(setup: Setup): string {
    const packed: Packed = { ...this.packed, files: {}, scenario: "", link: linkTo(setup) };
    this.untouched
      .querySelector("#files")
      ?.replaceChildren(JSON.stringify(packed).replaceAll("<", "\\u003c"));
    return `<!doctype html>\n${this.untouched.outerHTML}`;
  }
}
