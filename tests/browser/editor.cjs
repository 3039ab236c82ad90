// A beginner goes from their link to a better bot in Chromium, on a small laptop.
// If SCREENSHOTS names a folder, every page is saved there.

const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const { join } = require("node:path");
const { createInterface } = require("node:readline");
const { after, before, test } = require("node:test");
const { audit, inFolder, launch, rectangles } = require("./support.cjs");

/** What a 1366 × 768 screen leaves for a page. */
const LAPTOP = { viewport: { width: 1366, height: 650 } };
const problems = [];
let browser, context, server, url, page, organiserLink;

async function serve(listen) {
  const flags = `--listen ${listen} --players 2 --move-ms 0 --house none --json`.split(" ");
  server = spawn(process.env.RECTANGLES, ["league", "serve", inFolder("contest"), ...flags], { stdio: ["ignore", "pipe", "ignore"] });
  return JSON.parse(await once(createInterface(server.stdout), "line"));
}

async function stop() {
  server.kill();
  await once(server, "exit");
}

async function newTab(address) {
  const tab = await context.newPage();
  tab.on("pageerror", (error) => problems.push(error.stack));
  tab.on("request", (request) => request.url().startsWith(url) || problems.push(request.url()));
  await tab.goto(address);
  return tab;
}

async function look(name, fullPage = false) {
  assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth), `${name} is too wide`);
  assert.ok(fullPage || (await page.evaluate(() => document.documentElement.scrollHeight <= innerHeight)), `${name} is too tall`);
  await audit(page, name);
  if (process.env.SCREENSHOTS) {
    await page.screenshot({ path: join(process.env.SCREENSHOTS, `editor-${name}.png`), fullPage });
  }
}

const press = (name) => page.getByRole("button", { name, exact: true }).click();
const see = (text) => page.getByText(text).first().waitFor();
const status = (text) => page.locator("#status").getByText(text).waitFor();
const code = (tab = page) => tab.evaluate(() => document.querySelector(".CodeMirror").CodeMirror.getValue());

async function typeAtTheTop(tab, text) {
  await tab.locator(".CodeMirror").click();
  await tab.keyboard.press("Control+Home");
  await tab.keyboard.type(text);
}

async function change(from, to) {
  const text = (await code()).replace(from, to);
  await page.evaluate((text) => document.querySelector(".CodeMirror").CodeMirror.setValue(text), text);
}

async function open(label) {
  await page.getByLabel("Code to open").selectOption({ label });
  await Promise.all([page.waitForEvent("load"), press("Open")]);
}

before(async () => {
  ({ url, organiser_link: organiserLink } = await serve("127.0.0.1:0"));
  browser = await launch();
  context = await browser.newContext(LAPTOP);
  context.setDefaultTimeout(180_000);
  page = await newTab(JSON.parse(rectangles("league invite contest Ann --json")).link);
});

after(() => Promise.all([browser.close(), stop()]));

test("the site teaches the game", async () => {
  for (const [address, text] of [["rules", "claims the 6 cells"], ["reference/py", "trace(robot"], ["lesson", "Keep drawing"]]) {
    await page.goto(`${url}/${address}`);
    await see(text);
    await look(address.replace("/", "-"), true);
  }
});

test("the starter runs by keyboard, and what it prints is beside its match", async () => {
  await page.getByRole("link", { name: "Editor", exact: true }).click();
  await look("empty");
  await change("    def play(self, game: Game) -> None:\n", '$&        print("thinking in round", game.round)\n');
  await page.locator(".CodeMirror").click();
  await page.keyboard.press("Control+Enter");
  await status(/against spiral, \d+ to \d+, on seed/);
  await page.locator("rectangles-player").getByText(/thinking in round \d\d/).waitFor();
  await look("run");

  const first = await page.locator("#status").innerText();
  await press("Run");
  await status(/on seed/);
  assert.equal(await page.locator("#status").innerText(), first);
  await press("New seed");
  await status(/on seed/);
  assert.notEqual(await page.locator("#status").innerText(), first);

  await page.locator(".CodeMirror").click();
  await page.keyboard.press("Escape");
  await page.keyboard.press("Tab");
  assert.ok(await page.evaluate(() => !document.activeElement.closest(".CodeMirror")));
});

test("an error points to its line in every language", async () => {
  for (const [language, from, to] of [
    ["JavaScript", "game.trace(", "game.trase("],
    ["C++", "game.trace(", "game.trase("],
    ["Java", "game.trace(", "game.trase("],
    ["Python", "game.trace(robot, square)", "game.trace(robot, sqare)"],
  ]) {
    await open(`The ${language} starter`);
    await change(from, to);
    const line = (await code()).split("\n").findIndex((text) => text.includes(to)) + 1;
    await press("Run");
    await page.locator("#problem").waitFor();
    assert.equal(await page.locator("#go-to-line").innerText(), `Go to line ${line}`, await page.locator("#problem").innerText());
  }
  await page.locator("rectangles-player").waitFor();
  await look("error");
});

test("a draft outlasts a rejection, a reload, a second tab and a league that is down", async () => {
  await press("Submit");
  await status("Rejected");
  const other = await newTab(`${url}/editor`);
  await typeAtTheTop(other, "# other tab ");
  await typeAtTheTop(page, "# first tab ");
  await Promise.all([page.reload(), other.reload()]);
  assert.match(await code(page), /^# first tab """[^]*sqare/);
  assert.match(await code(other), /^# other tab """[^]*sqare/);
  await page.close();

  await stop();
  await typeAtTheTop(other, "# offline ");
  await other.close();
  await serve(url.replace("http://", ""));
  page = await newTab(`${url}/editor`);
  assert.match(await code(), /^# offline # other tab/);
});

test("a reload shows what was typed, although another tab sends that draft while the page loads", async () => {
  await page.route("**/api/drafts", (route) => route.abort());
  await typeAtTheTop(page, "# last words ");
  await page.route("**/editor.js", async (route) => {
    const other = await newTab(`${url}/editor`);
    await other.waitForFunction(() => !Object.values(localStorage).some((value) => value.includes("# last words")));
    await other.close();
    await route.continue();
  });
  await page.reload();
  await page.unrouteAll();
  assert.match(await code(), /^# last words # offline/);
});

test("the lesson compares, submits and climbs a step", async () => {
  await page.goto(`${url}/lesson`);
  await page.getByRole("link", { name: "Open part 2" }).click();
  await press("Compare");
  await status(/better/);
  await page.locator("#results button").first().click();
  await page.locator("rectangles-player").waitFor();
  await look("compare");
  await press("Submit");
  await status("Accepted as v1");
  await page.locator("#steps .passed").first().waitFor();

  await open("3. Work in teams, and change your mind");
  await press("Submit");
  await status("Accepted as v2");
  await page.getByLabel("Against").selectOption("v1");
  await press("Run");
  await status(/against your v1/);
  await look("steps");
});

test("after the deadline, and without CodeMirror, what is typed is still kept", async () => {
  const organiser = await newTab(organiserLink);
  await organiser.getByRole("button", { name: "Close now" }).click();
  await organiser.getByText("Uploads closed").waitFor();
  await page.route("**/codemirror.js", (route) => route.abort());
  await page.reload();
  await page.locator("#code").fill("# too late");
  await press("Run");
  await status("the deadline was");
  await page.locator("#saved").getByText("Saved").waitFor();
  await look("plain");
  await page.goto(`${url}/editor`);
  assert.equal(await page.locator("#code").inputValue(), "# too late");
});

test("no page had an error or asked another host", () => assert.deepEqual(problems, []));
