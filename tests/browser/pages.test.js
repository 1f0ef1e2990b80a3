// Opens a report and a replay of each world in headless Chromium.
// REDQUEEN names the program, and CHROMIUM the browser, if they are not in their usual places.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

/** @typedef {import("playwright-core").Page} Page */

const PROGRAM = resolve(process.env.REDQUEEN ?? "../../target/debug/redqueen");
const HOSTILE = "</script><b>x";
const SMALL = "[search]\npopulation = 4\ngenerations = 2\nepisodes = 1\nvalidation_episodes = 2\ntest_episodes = 4\n";

const desk = mkdtempSync(join(tmpdir(), "redqueen-"));
const browser = await chromium.launch({
  executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim(),
});
after(async () => {
  await browser.close();
  rmSync(desk, { recursive: true });
});

/** @param {string} words */
function redqueen(words) {
  return execFileSync(PROGRAM, words.split(" "), { cwd: desk, encoding: "utf8", stdio: "pipe" });
}

/**
 * Uses a page on a phone's screen, and then checks that it never complained, fetched or overflowed.
 * @param {string} file
 * @param {(page: Page) => Promise<void>} use
 */
async function visit(file, use) {
  const page = await browser.newPage({ viewport: { width: 390, height: 800 } });
  const address = pathToFileURL(join(desk, file)).href;
  /** @type {string[]} */
  const troubles = [];
  page.on("console", (message) => troubles.push(message.text()));
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("request", (request) => request.url() === address || troubles.push(request.url()));
  await page.goto(address);
  await use(page);
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), "it scrolls sideways");
  await page.close();
  assert.deepEqual(troubles, []);
}

/**
 * What the first player's canvases show, once they have been drawn.
 * @param {Page} page
 */
async function pictures(page) {
  await page.waitForFunction(() => document.querySelector(".clock")?.textContent);
  const canvases = page.locator(".player").first().locator("canvas");
  return canvases.evaluateAll((all) => all.map((canvas) => canvas.toDataURL()));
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
  const [start, scrubber] = [await pictures(page), page.getByRole("slider", { name: "Step" }).first()];
  await changes(page, async () => {
    await page.getByRole("button", { name: "Play" }).first().click();
    await page.waitForFunction(() => document.querySelector("[name=step]").value > 5);
  });
  await page.keyboard.press("Home");
  assert.ok(String(await pictures(page)) === String(start), "Home did not bring the first picture back");
  await changes(page, () => scrubber.click());
  assert.ok(Math.abs((await scrubber.inputValue()) / (await scrubber.getAttribute("max")) - 0.5) < 0.1);
}

for (const { name: world } of JSON.parse(redqueen("list --format json")).worlds) {
  test(`the replay of ${world} plays and scrubs`, async () => {
    redqueen(`replay --world ${world} --set steps=200 --out ${world}.html`);
    await visit(`${world}.html`, async (page) => {
      await playAndScrub(page);
      assert.equal((await pictures(page)).length, world === "reef" ? 2 : 1);
    });
  });

  test(`the report of ${world} has a verdict, plots and a replay`, async () => {
    writeFileSync(join(desk, `${world}.toml`), `world = "${world}"\n[settings]\nsteps = 200\n${SMALL}`);
    redqueen(`evolve ${world}.toml --out ${world}`);
    await visit(`${world}/report.html`, async (page) => {
      assert.match(await page.locator("main").innerText(), /champion/);
      assert.ok((await page.locator("figure svg, figure img").count()) > 0);
      await playAndScrub(page);
    });
  });
}

test("every control has a key", async () => {
  redqueen("replay --world savanna --prey intention,unaware --set steps=200 --out keys.html");
  await visit("keys.html", async (page) => {
    for (const key of ["Shift+ArrowRight", "Shift+ArrowRight", "ArrowRight", "t", "s", "+", "-", "End", "ArrowLeft"]) {
      await changes(page, () => page.keyboard.press(key));
    }
    assert.equal(await page.locator(".clock").innerText(), "step 199 of 200");
    await page.keyboard.press("ArrowUp");
    assert.equal(await page.getByLabel("Speed").inputValue(), "2");
    await page.keyboard.press("Space");
    await page.getByText("step 200 of 200").waitFor();
  });
});

test("the player counts the agents that the CSV lists", async () => {
  const window = "--from 250 --to 300";
  ["html", "csv"].forEach((format) => redqueen(`replay --world savanna --prey unaware ${window} --out count.${format}`));
  const prey = readFileSync(join(desk, "count.csv"), "utf8").match(/^300,prey,/gm).length;
  await visit("count.html", async (page) => {
    await page.getByRole("slider", { name: "Step" }).fill("300");
    assert.equal(await page.locator(".counts").innerText(), `${prey} prey (${20 - prey} eaten), 5 predators`);
  });
});

test("a name that looks like markup shows as text", async () => {
  writeFileSync(join(desk, "named.toml"), `world = "swarm"\n${SMALL}`);
  mkdirSync(join(desk, "<"));
  redqueen(`evolve named.toml --out ${HOSTILE}`);
  redqueen(`report ${HOSTILE} --out named-report.html`);
  redqueen(`replay --world swarm --prey ${HOSTILE} --out named-replay.html`);
  for (const file of ["named-report.html", "named-replay.html"]) {
    await visit(file, async (page) => assert.ok((await page.locator("main").innerText()).includes(HOSTILE)));
  }
});
