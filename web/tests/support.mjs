// Opens the lab from a file in headless Chromium. Any request or error fails the test that caused it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const build = resolve(process.env.ECOTONE_BUILD ?? "build");
export const folder = mkdtempSync(join(tmpdir(), "ecotone-lab-"));
process.on("exit", () => rmSync(folder, { recursive: true, force: true }));

export const ecotone = (...words) =>
  execFileSync(join(build, "ecotone"), words, { cwd: folder, encoding: "utf8", stdio: "pipe" });
export const native = (...words) =>
  JSON.parse(ecotone("run", ...words, "--json", "--out", "native", "--force"));

export const fixture = (name) =>
  fileURLToPath(new URL(`../../tests/fixtures/${name}`, import.meta.url));

export const windows = JSON.parse(
  readFileSync(new URL("../../tests/windows.json", import.meta.url)),
);

export function write(name, content) {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

let pages = 0;
export function labOf(...scenario) {
  const path = join(folder, `lab-${pages++}.html`);
  ecotone("lab", ...scenario, "--out", path);
  return path;
}

/** How long a wait may take. Only a test that fails uses it up, so it is ample for a busy machine. */
export const PATIENCE_MS = 1000 * Number(process.env.ECOTONE_PATIENCE ?? 180);

export const launch = (...args) =>
  chromium.launch({
    executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium-headless-shell",
    args,
  });

async function forThisFile(...args) {
  // Without these, an emulated graphics card puts every frame together, at the window's full size.
  const browser = await launch("--disable-gpu", "--force-device-scale-factor=0.5", ...args);
  after(() => browser.close());
  return browser;
}

/** WebGL is drawn in software, which is slow, so it is for the tests of the 3D view. */
export const solidBrowser = () => forThisFile();
export const flatBrowser = () => forThisFile("--disable-3d-apis", "--disable-software-rasterizer");

/** It starts paused, as it does for anyone who has asked for less motion. */
export async function visit(browser, path, { hash = "", ...options } = {}) {
  const context = await browser.newContext({
    viewport: { width: 1366, height: 768 },
    deviceScaleFactor: 0.5, // drawing in software is slow
    reducedMotion: "reduce",
    offline: true,
    ...options,
  });
  const faults = [];
  context.on(
    "request",
    (request) =>
      /^(file|blob|data):/.test(request.url()) || faults.push(`a request for ${request.url()}`),
  );
  return inTab(context, faults, pathToFileURL(path).href + hash);
}

async function inTab(context, faults, address) {
  const page = await context.newPage();
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("dialog", (dialog) => dialog.accept());
  const lab = new Visit(page, faults);
  await page.goto(address);
  await lab.ready();
  return lab;
}

class Visit {
  constructor(page, faults) {
    this.page = page;
    this.faults = faults;
  }

  ready = () => this.button("Reset").waitFor();
  button = (name) => this.page.getByRole("button", { name, exact: true });
  field = (name) => this.page.getByLabel(name, { exact: true });
  tab = (name) => this.page.getByRole("tab", { name }).click();
  until = (condition, value) =>
    this.page
      .waitForFunction(condition, value)
      .catch((error) => assert.fail(`${error.message} ${condition}`));
  drawn = () =>
    this.page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );

  steps = () => this.page.evaluate(() => desk.lab.frame.value.about.steps);
  alert = (text) => this.page.getByRole("alert").filter({ hasText: text }).waitFor();
  verdict = (text) => this.page.locator(".verdict", { hasText: text }).waitFor();
  said = (text) => this.page.getByRole("status").filter({ hasText: text }).waitFor();
  choose = (option) => this.restarting(() => this.field("Scenario").selectOption(option));
  open = (...paths) => this.page.locator("header input[type=file]").setInputFiles(paths);
  run = () => this.restarting(() => this.button("Run this").click());

  /** Another tab of the same browser, which shares its storage. */
  anotherTab = (address = this.page.url()) => inTab(this.page.context(), this.faults, address);

  async reload() {
    await this.page.reload();
    await this.ready();
  }

  async type(text) {
    await this.tab("Editor");
    await this.field("The scenario's text").fill(text);
  }

  /** The editor draws only the lines that are in view. */
  async typed() {
    await this.tab("Editor");
    return this.page.evaluate(() => desk.sheets.view.state.doc.toString());
  }

  /** The fragment of the link that Share gives. */
  async link() {
    await this.button("Share").click();
    const { hash } = new URL(await this.field("Link").inputValue());
    await this.button("Done").click();
    return hash;
  }

  async enter(name, text) {
    await this.field(name).fill(text);
    await this.field(name).press("Enter");
  }

  /** Does something that starts a run, and waits until that has begun and is stored. */
  async restarting(action) {
    const old = await this.page.evaluateHandle(() => desk.lab.opening.value);
    await action();
    await this.until((before) => desk.lab.opening.value !== before, old);
    await this.page.evaluate(() => desk.workspace.queue);
  }

  /** Brings every animal to its place at once, since drawing in software is slow. */
  async settle() {
    await this.page.evaluate(() => {
      while (desk.stage.tableau.pass(1));
      desk.stage.redraw();
    });
    await this.drawn();
  }

  /** For a long test that looks at the picture seldom or never. `desk.stage.draw()` still draws it. */
  stopDrawing = () =>
    this.page.evaluate(() => {
      desk.stage.covered = true;
    });

  /** Gives the hash that the page shows there. */
  async runTo(step) {
    await this.tab("Log");
    await this.enter("Run to step", String(step));
    await this.until(
      (to) => desk.lab.frame.value.about.steps === to && !desk.player.hurry.value,
      step,
    );
    await this.drawn();
    return this.page.locator(".facts code").textContent();
  }

  /** Gives the path of what a button downloads. */
  async download(button) {
    const [file] = await Promise.all([
      this.page.waitForEvent("download"),
      this.button(button).click(),
    ]);
    return write(`saved-${pages++}-${file.suggestedFilename()}`, readFileSync(await file.path()));
  }

  async close() {
    await this.page.context().close();
    assert.deepEqual(this.faults, []);
  }
}

/** Seeded numbers from 0 to 1. */
export function randomFrom(seed) {
  let state = 1 + 7919 * seed;
  return () => {
    state = (state * 48271) % 2147483647;
    return ((state * 16807) % 2147483647) / 2147483647;
  };
}

export const GOATS = `title: Goats
params:
  pace: {value: 1 m/s, range: [0, 5]} # how fast
  tens: 2
  storm_at: {value: 1 day, range: [0 s, 2 day], button: Storm!}
species:
  goat:
    count: 10 * tens
    motion: {speed: "if(time < storm_at, pace, 0)", noise: 10 deg}
`;
