// Runs the program that RECTANGLES names in an empty folder, and opens what it writes in Chromium.

const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const { existsSync, mkdtempSync, rmSync } = require("node:fs");
const { tmpdir } = require("node:os");
const { delimiter, join } = require("node:path");
const { pathToFileURL } = require("node:url");
const axe = require("axe-core");
const { chromium } = require("playwright-core");

const folder = mkdtempSync(join(tmpdir(), "rectangles-"));
process.on("exit", () => rmSync(folder, { recursive: true }));

const inFolder = (name) => join(folder, name);

function rectangles(words) {
  const options = { cwd: folder, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 26 };
  return execFileSync(process.env.RECTANGLES, words.split(" "), options);
}

function launch() {
  const executablePath = process.env.PATH.split(delimiter).map((bin) => join(bin, "chromium")).find(existsSync);
  const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"];
  return chromium.launch({ executablePath, args });
}

/** `problems` collects everything on the console, and every request for anything but the files of the folder. */
async function open(browser, address, options = {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 }, ...options });
  const base = `${pathToFileURL(folder)}/`;
  const problems = [];
  const requests = [];
  page.on("console", (message) => problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(error.stack));
  page.on("requestfailed", (request) => problems.push(request.url()));
  page.on("request", (request) => (request.url().startsWith(base) ? requests : problems).push(request.url()));
  await page.goto(base + address);
  return { page, problems, requests };
}

/** The page must pass axe-core's checks of WCAG's level AA, in light and in dark. */
async function audit(page, name) {
  const wasDark = await page.evaluate(() => matchMedia("(prefers-color-scheme: dark)").matches);
  await page.evaluate(axe.source);
  for (const isDark of [!wasDark, wasDark]) {
    await page.emulateMedia({ colorScheme: isDark ? "dark" : "light" });
    const violations = await page.evaluate(async () => {
      await new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn)));
      const players = [...document.querySelectorAll("rectangles-player")];
      players.flatMap((player) => player.shadowRoot.getAnimations()).forEach((animation) => animation.finish());
      const options = { runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"], preload: false, resultTypes: ["violations"] };
      const { violations } = await window.axe.run(options);
      return violations.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
    });
    assert.deepEqual(violations, [], `${name}, ${isDark ? "dark" : "light"}`);
  }
}

module.exports = { audit, inFolder, launch, open, rectangles };
