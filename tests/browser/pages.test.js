// Opens a report and a replay of each world, in each browser. REDQUEEN names the program, if it is not the debug build.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { BROWSERS } from "./browsers.js";

/** @typedef {import("puppeteer-core").Page} Page */

const PROGRAM = resolve(process.env.REDQUEEN ?? "../../target/debug/redqueen");
const HOSTILE = "</script><b>x";
const SMALL = "[search]\npopulation = 4\ngenerations = 2\nepisodes = 1\nvalidation_episodes = 2\ntest_episodes = 4\n";

const desk = mkdtempSync(join(tmpdir(), "redqueen-"));
const browsers = new Map();
after(async () => {
  for (const browser of browsers.values()) await browser.close();
  rmSync(desk, { recursive: true });
});
for (const [name, launch] of Object.entries(BROWSERS)) browsers.set(name, await launch());

/** @param {string} words */
function redqueen(words) {
  return execFileSync(PROGRAM, words.split(" "), { cwd: desk, encoding: "utf8", stdio: "pipe" });
}

/**
 * Uses a page on a phone's screen in each browser, and then checks that it never complained, fetched or overflowed.
 * @param {import("node:test").TestContext} context
 * @param {string} file
 * @param {(page: Page) => Promise<void>} use
 */
async function visit(context, file, use) {
  const address = pathToFileURL(join(desk, file)).href;
  // Firefox reports the `data:` font of its own controls as a request.
  const isLocal = (url) => url === address || url.startsWith("data:");
  for (const [name, browser] of browsers) {
    await context.test(`${file} in ${name}`, async () => {
      const page = await browser.newPage();
      await page.setViewport({ width: 390, height: 800 });
      /** @type {string[]} */
      const troubles = [];
      page.on("console", (message) => troubles.push(message.text()));
      page.on("pageerror", (error) => troubles.push(error.message));
      page.on("request", (request) => isLocal(request.url()) || troubles.push(request.url()));
      await page.goto(address);
      await page.waitForFunction(() => document.querySelector(".clock")?.textContent);
      await use(page);
      assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), "it scrolls sideways");
      await page.close();
      assert.deepEqual(troubles, []);
    });
  }
}

/**
 * A property of the first element that matches.
 * @param {Page} page
 * @param {string} selector
 */
function read(page, selector, property = "innerText") {
  return page.$eval(selector, (element, property) => element[property], property);
}

/**
 * @param {Page} page
 * @param {string} key Such as `t` or `Shift+ArrowRight`.
 */
async function press(page, key) {
  if (key.startsWith("Shift+")) await page.keyboard.down("Shift");
  await page.keyboard.press(key.replace("Shift+", ""));
  await page.keyboard.up("Shift");
}

/**
 * What the first player's canvases show.
 * @param {Page} page
 */
function pictures(page) {
  return page.$eval(".player", (player) => [...player.querySelectorAll("canvas")].map((canvas) => canvas.toDataURL()));
}

/**
 * Does something, and checks that every canvas changed.
 * @param {Page} page
 * @param {() => Promise<unknown>} action
 */
async function changes(page, action) {
  const before = await pictures(page);
  await action();
  (await pictures(page)).forEach((picture, place) => assert.ok(picture !== before[place], `${action} changed nothing`));
}

/** @param {Page} page */
async function playAndScrub(page) {
  const start = await pictures(page);
  await changes(page, async () => {
    await page.click("[name=play]");
    await page.waitForFunction(() => document.querySelector("[name=step]").value > 5);
  });
  await press(page, "Home");
  assert.ok(String(await pictures(page)) === String(start), "Home did not bring the first picture back");
  await changes(page, () => page.click("[name=step]"));
  assert.ok(Math.abs((await read(page, "[name=step]", "value")) / (await read(page, "[name=step]", "max")) - 0.5) < 0.1);
}

for (const { name: world } of JSON.parse(redqueen("list --format json")).worlds) {
  test(`the replay of ${world} plays and scrubs`, async (context) => {
    redqueen(`replay --world ${world} --set steps=200 --out ${world}.html`);
    await visit(context, `${world}.html`, async (page) => {
      await playAndScrub(page);
      assert.equal((await pictures(page)).length, world === "reef" ? 2 : 1);
      assert.equal(await read(page, ".scores", "scrollWidth"), await read(page, ".scores", "clientWidth"));
    });
  });

  test(`the report of ${world} has a verdict, plots and a replay`, async (context) => {
    writeFileSync(join(desk, `${world}.toml`), `world = "${world}"\n[settings]\nsteps = 200\n${SMALL}`);
    redqueen(`evolve ${world}.toml --out ${world}`);
    await visit(context, `${world}/report.html`, async (page) => {
      assert.match(await read(page, "main"), /champion/);
      assert.ok(await page.$("figure svg, figure img"));
      await playAndScrub(page);
    });
  });
}

test("every control has a key", async (context) => {
  redqueen("replay --world savanna --prey intention,unaware --set steps=200 --out keys.html");
  await visit(context, "keys.html", async (page) => {
    for (const key of ["Shift+ArrowRight", "Shift+ArrowRight", "ArrowRight", "t", "s", "+", "-", "End", "ArrowLeft"]) {
      await changes(page, () => press(page, key));
    }
    assert.equal(await read(page, ".clock"), "step 199 of 200");
    await press(page, "ArrowUp");
    assert.equal(await read(page, "[name=speed]", "value"), "2");
    await press(page, " ");
    await page.waitForFunction(() => document.querySelector(".clock").textContent === "step 200 of 200");
    await page.focus("[name=trails]");
    await changes(page, () => press(page, "Enter"));
  });
});

test("space plays and pauses, and does nothing else, whatever has the focus", async (context) => {
  redqueen("replay --world savanna --set steps=3000 --out space.html");
  await visit(context, "space.html", async (page) => {
    const controls = () => page.$$eval("[type=checkbox], select", (all) => all.map((one) => one.checked ?? one.value));
    for (const selector of ["[name=trails]", "[name=prey]", "[name=zoom]", "[name=step]", "select", "button", "h2"]) {
      await (["select", "button"].includes(selector) ? page.focus(selector) : page.click(selector));
      const before = await controls();
      for (const label of ["Pause", "Play"]) {
        await press(page, " ");
        assert.equal(await read(page, "[name=play]"), label, selector);
        assert.deepEqual(await controls(), before, selector);
      }
    }
  });
});

test("the player counts the agents that the CSV lists", async (context) => {
  const replay = "replay --world savanna --prey unaware --set mfi=280 --set steps=400 --from 250 --to 300";
  ["html", "csv"].forEach((format) => redqueen(`${replay} --out count.${format}`));
  const rows = readFileSync(join(desk, "count.csv"), "utf8");
  const [present, hungry, eatenLater] = [/^300,prey,/gm, /^300,prey,.*,starved,/gm, /^2.*,starved,,eaten/gm].map(
    (row) => rows.match(row)?.length ?? 0,
  );
  const [alive, starved] = [present - hungry, hungry + eatenLater];
  await visit(context, "count.html", async (page) => {
    await press(page, "End");
    assert.equal(await read(page, ".clock"), "step 300 of 400");
    assert.equal(
      await read(page, ".counts"),
      `prey: ${alive} alive, ${starved} starved, ${20 - alive - starved} eaten\npredators: 5 alive`,
    );
  });
});

test("all that belongs to an agent of a mixed team has its member's colour", async (context) => {
  redqueen("replay --world swarm --prey baseline+split-evasive --predator png --out mixed.html");
  await visit(context, "mixed.html", async (page) => {
    await page.evaluate(() => {
      const { stroke } = CanvasRenderingContext2D.prototype;
      window.strokes = new Set();
      CanvasRenderingContext2D.prototype.stroke = function (path) {
        window.strokes.add(`${this.strokeStyle} ${this.globalAlpha === 0.5 ? "trail" : "other"}`);
        stroke.call(this, path);
      };
    });
    for (const key of ["Shift+ArrowRight", "End"]) await press(page, key);
    const strokes = await page.evaluate(() => [...window.strokes]);
    for (const stroke of ["#56b4e9 trail", "#00346e trail", "#56b4e9 other", "#00346e other"]) {
      assert.ok(strokes.includes(stroke), `${stroke} is not in ${strokes}`);
    }
    assert.match(await read(page, ".counts"), /– baseline: .*\n– split-evasive: /);
  });
});

test("a name that looks like markup shows as text", async (context) => {
  writeFileSync(join(desk, "named.toml"), `world = "swarm"\n${SMALL}`);
  mkdirSync(join(desk, "<"));
  redqueen(`evolve named.toml --out ${HOSTILE}`);
  redqueen(`report ${HOSTILE} --out named-report.html`);
  redqueen(`replay --world swarm --prey ${HOSTILE} --out named-replay.html`);
  for (const file of ["named-report.html", "named-replay.html"]) {
    await visit(context, file, async (page) => assert.ok((await read(page, "main")).includes(HOSTILE)));
  }
});
