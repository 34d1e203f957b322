// The main jobs in Firefox and WebKit, through WebDriver. FIREFOX names another build of Firefox.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { Builder, By, Key, until } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { build, GOATS, labOf, native, PATIENCE_MS, windows, write } from "./support.mjs";

const BROWSERS = {
  Firefox: {
    command: [join(build, "gecko-env/bin/geckodriver")],
    capabilities: {
      browserName: "firefox",
      "moz:firefoxOptions": { binary: process.env.FIREFOX ?? "/usr/bin/firefox-esr" },
    },
  },
  WebKit: {
    command: ["WebKitWebDriver"],
    capabilities: { browserName: "MiniBrowser" },
  },
};

const page = pathToFileURL(labOf(write("goats.yaml", GOATS))).href;

/** Each has a screen of its own, on which WebGL is drawn in software. */
async function start(t, { command, capabilities }) {
  const port = await findFreePort("127.0.0.1");
  const server = spawn(
    "xvfb-run",
    ["-a", "-s", "-screen 0 1400x900x24", ...command, `--port=${port}`],
    {
      detached: true,
      stdio: "ignore",
      env: { ...process.env, LANGUAGE: "en_US", LC_ALL: "en_US.UTF-8" }, // WebKit would give pages the language "C"
    },
  );
  let driver;
  t.after(async () => {
    await driver?.quit();
    process.kill(-server.pid);
  });
  const address = `http://127.0.0.1:${port}`;
  await waitForServer(address, PATIENCE_MS);
  driver = await new Builder().usingServer(address).withCapabilities(capabilities).build();
  await driver.manage().window().setRect({ width: 1000, height: 640 });
  return driver;
}

function userOf(driver) {
  const find = (xpath) => driver.wait(until.elementLocated(By.xpath(xpath)), PATIENCE_MS);
  const read = (expression) => driver.executeScript(`return ${expression}`);
  const user = {
    find,
    read,
    wait: (expression) => driver.wait(() => read(expression), PATIENCE_MS, expression),
    field: (label) => find(`//*[@aria-label="${label}"]`),
    press: async (name) => (await find(`//button[normalize-space()="${name}"]`)).click(),
    async enter(label, text) {
      const field = await user.field(label);
      await driver.executeScript("arguments[0].focus(); arguments[0].select()", field);
      await driver.actions().sendKeys(text, Key.ENTER).perform();
    },
    async restarting(action) {
      await read("void (window.before = desk.lab.opening.value)");
      await action();
      await user.wait("desk.lab.opening.value !== before");
    },
    /** The lab begins to play by itself, so this pauses it and starts again. */
    async hashAt(step) {
      if (await read("desk.player.playing.value")) await user.press("Pause");
      await user.restarting(() => user.press("Reset"));
      await user.press("Log");
      await user.enter("Run to step", String(step));
      await user.wait(`desk.lab.frame.value.about.steps === ${step} && !desk.player.hurry.value`);
      return (await find('//dl[@class="facts"]//code')).getText();
    },
    async go(action) {
      await action();
      await find('//button[.="Reset"]');
      await read('void addEventListener("error", ({message}) => { window.fault = message })');
    },
  };
  return user;
}

for (const [name, browser] of Object.entries(BROWSERS))
  test(`the main jobs in ${name}, with the native hashes`, async (t) => {
    const driver = await start(t, browser);
    const user = userOf(driver);
    await user.go(() => driver.get(page));
    const drawn = (await user.read("!!desk.stage.scene")) ? "3D" : "the map";
    t.diagnostic(
      `version ${(await driver.getCapabilities()).getBrowserVersion()}, drawing ${drawn}`,
    );
    await user.wait("desk.lab.frame.value.about.steps > 3");
    if (process.env.ECOTONE_PICTURES) {
      await user.press("Why");
      await user.press("Follow");
      await driver.sleep(2000);
      writeFileSync(
        join(process.env.ECOTONE_PICTURES, `${name}.png`),
        await driver.takeScreenshot(),
        "base64",
      );
      await user.press("Sliders");
    }
    await user.press("Map");

    await user.enter("pace value", "2");
    await user.press("Editor");
    await (await user.field("The scenario's text")).click();
    await driver
      .actions()
      .keyDown(Key.CONTROL)
      .sendKeys(Key.END)
      .keyUp(Key.CONTROL)
      .sendKeys("doc: mine")
      .perform();
    await user.restarting(() => user.press("Run this"));
    await user.go(() => driver.navigate().refresh());
    await user.press("Map");
    await user.find('//p[.="mine"]');
    const expected = native("goats.yaml", "--steps=20", "--set=pace=2").hash;
    assert.equal(await user.hashAt(20), expected);

    await user.press("Follow");
    await user.find('//h2[starts-with(., "goat")]');
    await user.press("Notebook");
    await user.press("New inquiry");
    await (await user.find("//article//textarea")).sendKeys("No change");
    await user.press("Run the repeats");
    await user.find('//*[@class="outcome"]//td[.="20 (20 to 20)" or .="20"]');
    await user.press("Share");
    const link = await (await user.field("Link")).getAttribute("value");
    assert.equal(await user.read("window.fault"), null);
    await driver.get("about:blank");
    await user.go(() => driver.get(link));
    await user.press("Map");
    assert.equal(await user.hashAt(20), expected);

    const own = write("own.yaml", GOATS.replace("10 deg", "30 deg"));
    await user.restarting(async () =>
      (await user.find('//header/input[@type="file"]')).sendKeys(own),
    );
    await driver.executeAsyncScript(
      "desk.shelf.keep(desk.workspace.project.value).then(arguments[0])",
    );
    await user.go(() => driver.navigate().refresh());
    await user.press("Map");
    assert.equal(await user.hashAt(20), native(own, "--steps=20").hash);

    for (const scenario of ["island", "mouse-maze", "valley", "lynx"]) {
      const { steps, set = {} } = windows[scenario];
      const values = Object.entries(set);
      const query = values
        .map(([key, value]) => `&set.${key}=${Number.parseFloat(value)}`)
        .join("");
      await user.restarting(() => user.read(`location.assign("#scenario=${scenario}${query}")`));
      const words = values.map(([key, value]) => `--set=${key}=${value}`);
      assert.equal(
        await user.hashAt(steps),
        native(scenario, `--steps=${steps}`, ...words).hash,
        scenario,
      );
    }
    assert.equal(await user.read("window.fault"), null);
  });
