// Opens the lab from a file in headless Chromium. Any request or error fails the test that caused it.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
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

export const launch = (...args) =>
  chromium.launch({ executablePath: process.env.CHROMIUM ?? "/usr/bin/chromium", args });

/** It starts paused, as it does for anyone who has asked for less motion. */
export async function visit(browser, path, { hash = "", ...options } = {}) {
  const context = await browser.newContext({
    viewport: { width: 1366, height: 768 },
    deviceScaleFactor: 0.5, // drawing in software is slow
    reducedMotion: "reduce",
    offline: true,
    ...options,
  });
  const page = await context.newPage();
  const faults = [];
  context.on(
    "request",
    (request) =>
      /^(file|blob|data):/.test(request.url()) || faults.push(`a request for ${request.url()}`),
  );
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  const lab = new Visit(page, faults);
  await page.goto(pathToFileURL(path).href + hash);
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

  async enter(name, text) {
    await this.field(name).fill(text);
    await this.field(name).press("Enter");
  }

  /** Does something that starts a run, and waits for that. */
  async restarting(action) {
    const old = await this.page.evaluateHandle(() => desk.lab.opening.value);
    await action();
    await this.until((before) => desk.lab.opening.value !== before, old);
  }

  /** Gives the hash that the page shows there. */
  async runTo(step) {
    await this.tab("Log");
    await this.enter("Run to step", String(step));
    await this.until((to) => desk.lab.frame.value.about.steps === to, step);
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
