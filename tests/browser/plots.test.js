// Measures the labels of a report's plots on a small phone, in each browser.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { BROWSERS } from "./browsers.js";

const PROGRAM = resolve(process.env.REDQUEEN ?? "../../target/debug/redqueen");
const PHONE = { width: 360, height: 740, isMobile: true };
/** Between them, their reports have curves, forest plots, gene trails, heat maps and a front. */
const RUNS = ["coevolution", "map-elites", "nsga2", "replicates"];

const folder = mkdtempSync(join(tmpdir(), "redqueen-"));
after(() => rmSync(folder, { recursive: true }));
for (const run of RUNS) {
  cpSync(join("../fixtures/format-1", run), join(folder, run), { recursive: true });
  execFileSync(PROGRAM, ["report", run], { cwd: folder, stdio: "pipe" });
}

/** Runs in the page. Gives the size on the screen of each label that shows, and whether it is all on the screen. */
function labels() {
  const shown = [...document.querySelectorAll("figure text, .trail b, .trail span")].filter((label) => label.getClientRects().length);
  return shown.map((label) => {
    const svg = label.closest("svg");
    const scale = svg ? svg.getBoundingClientRect().width / svg.viewBox.baseVal.width : 1;
    const { left, right } = label.getBoundingClientRect();
    const size = parseFloat(getComputedStyle(label).fontSize) * scale;
    return { text: label.textContent, inPlot: Boolean(svg), size, whole: left >= 0 && right <= innerWidth };
  });
}

for (const [name, launch] of Object.entries(BROWSERS)) {
  test(`on a phone, every label of a plot shows whole and at 12 pixels in ${name}`, async (context) => {
    const browser = await launch();
    context.after(() => browser.close());
    const page = await browser.newPage();
    await page.setViewport(PHONE);
    for (const run of RUNS) {
      await page.goto(pathToFileURL(join(folder, run, "report.html")).href);
      const all = await page.evaluate(labels);
      assert.deepEqual(new Set(all.map((label) => label.inPlot)), new Set([true, false]), run);
      assert.deepEqual(all.filter((label) => Math.round(label.size) < 12 || !label.whole), [], run);
    }
  });
}
