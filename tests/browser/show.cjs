// What spectators see of a league of 32 bots: the front page, live lists, the projector and the final.
// If SCREENSHOTS names a folder, every page is saved there in three sizes, in light and in dark.

const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const { join } = require("node:path");
const { createInterface } = require("node:readline");
const { after, before, test } = require("node:test");
const { audit, inFolder, launch, rectangles } = require("./support.cjs");

const SCREENS = [{ width: 360, height: 740 }, { width: 1366, height: 768 }, { width: 1920, height: 1080 }];
const NAMES = ["Maximiliana Featherstonehaugh-Smythe", "שרה כהן", ...Array.from({ length: 30 }, (_, number) => `Student ${number}`)];
const problems = [];
let browser, server, url, organiser;

async function serve(address) {
  const flags = `--listen ${address} --size 20 --robots 3 --max-rounds 90 --house none --jobs 1 --json`.split(" ");
  server = spawn(process.env.RECTANGLES, ["league", "serve", inFolder("show"), ...flags], { stdio: ["ignore", "pipe", "ignore"] });
  return JSON.parse(await once(createInterface(server.stdout), "line"));
}

async function stop() {
  server.kill();
  await once(server, "exit");
}

async function visitor(address, options = { viewport: SCREENS[1] }) {
  const page = await browser.newPage(options);
  page.setDefaultTimeout(180_000);
  page.on("pageerror", (error) => problems.push(error.stack));
  await page.goto(address.startsWith("/") ? url + address : address);
  return page;
}

async function look(page, name) {
  const size = page.viewportSize();
  for (const screen of SCREENS) {
    await page.setViewportSize(screen);
    assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= screen.width, `${name} is too wide at ${screen.width}`);
    for (const colorScheme of process.env.SCREENSHOTS ? ["dark", "light"] : []) {
      await page.emulateMedia({ colorScheme });
      await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}-${screen.width}-${colorScheme}.png`) });
    }
  }
  await page.setViewportSize(size);
  await audit(page, name);
}

/** Pauses the page's match at a round. */
function goToRound(page, round) {
  return page.locator("rectangles-player").evaluate(async (player, round) => {
    const view = await player.ready;
    await new Promise((started) => setTimeout(started));
    view.playback.pause();
    view.playback.seek(round);
    view.refresh();
  }, round);
}

before(async () => {
  const started = await serve("127.0.0.1:0");
  url = started.url;
  browser = await launch();
  organiser = await visitor(started.organiser_link);
  for (const [number, name] of NAMES.entries()) {
    const { token } = JSON.parse(rectangles(`league invite show ${name.replaceAll(" ", "\u00a0")} --json`));
    const body = `Recipe(stages: [BigSquare(rounds: ${2 + (number % 8)}), Localized(samples: ${3 + number})])`;
    const response = await fetch(`${url}/api/submissions?filename=bot.ron`, { method: "POST", body, headers: { authorization: `Bearer ${token}` } });
    assert.equal(response.status, 202);
  }
});
after(() => Promise.all([browser.close(), stop()]));

test("results are hidden until they are asked for, and the choice is kept", async () => {
  const page = await visitor("/");
  await page.locator("#latest a").first().waitFor();
  await page.goto(`${url}/matches`);
  assert.ok(await page.locator(".matches b").first().isHidden());
  await page.getByLabel("Show results").check();
  await page.reload();
  await page.locator(".matches b").first().waitFor();
  await look(page, "matches");
  await page.close();
});

test("the front page opens on a playing match, and explains the game", async () => {
  const page = await visitor("/");
  await page.locator(".teaser .round", { hasText: /Round \d\d/ }).waitFor();
  await goToRound(page, 30);
  await page.getByText("wins the cells inside").waitFor();
  assert.equal(await page.getByRole("link", { name: "Read the rules." }).getAttribute("href"), "/rules");
  await look(page, "front");
  await page.close();
});

test("a live list keeps still under the pointer, and goes on after a Ctrl-click", async () => {
  const page = await visitor("/", { viewport: SCREENS[1], reducedMotion: "reduce" });
  const newest = page.locator("#latest a").first();
  await newest.hover();
  const before = await newest.innerText();
  await page.locator("#latest").getByRole("button", { name: "Update" }).waitFor();
  assert.equal(await newest.innerText(), before);

  await newest.click({ modifiers: ["Control"] });
  await page.bringToFront();
  await page.mouse.move(2, 2);
  await page.locator("#latest").getByText(before, { exact: true }).waitFor({ state: "detached" });
  await page.context().close();
});

test("the projector is large, shows the standings, and goes on through a restart without loading anew", async () => {
  const page = await visitor("/projector", { viewport: SCREENS[2] });
  await goToRound(page, 30);
  const styleOf = (selector, key) => page.locator(selector).first().evaluate((part, key) => parseFloat(getComputedStyle(part)[key]), key);
  assert.ok((await styleOf(".name:not(.is-long)", "fontSize")) >= 32);
  assert.equal(await styleOf(".transport", "opacity"), 0);
  await look(page, "projector");

  const shown = await page.locator("main").getAttribute("data-address");
  await page.keyboard.press("ArrowUp");
  await page.keyboard.press("f");
  await stop();
  await page.keyboard.press("End");
  await page.locator(".interlude").waitFor();
  await serve(new URL(url).host);
  await page.locator(`main:not([data-address="${shown}"]) rectangles-player`).waitFor();
  assert.equal(await page.locator(".speed").inputValue(), "50");
  assert.ok(await page.evaluate(() => document.fullscreenElement !== null));
  assert.equal(page.url(), `${url}/projector`);

  await page.evaluate(() => document.exitFullscreen());
  await goToRound(page, 30);
  await page.locator(".interlude").evaluate((interlude) => (interlude.hidden = false));
  await look(page, "standings-between");
  await page.close();
});

test("a bracket of 32 fits the screen, and one key leads through the final", async () => {
  await organiser.goto(`${url}/organiser`);
  await organiser.getByRole("button", { name: "Close now" }).click();
  await organiser.locator("[name=finalists]").fill("32");
  await organiser.getByLabel("Matches for each pair").fill("2");
  await organiser.locator("[name=anyway]").evaluateAll((boxes) => boxes.forEach((box) => (box.checked = true)));
  await organiser.getByRole("button", { name: "Run the final" }).click();
  await organiser.waitForLoadState();
  await organiser.goto(`${url}/final?shown=31`);
  await organiser.locator(".winner").waitFor();
  await look(organiser, "final-after");

  await organiser.goto(`${url}/final?shown=30`);
  assert.equal(await organiser.locator(".tie").count(), 31);
  assert.ok((await organiser.locator(".bracket").evaluate((bracket) => bracket.getBoundingClientRect().bottom)) <= SCREENS[1].height);
  await look(organiser, "final-before");
  for (const text of ["Final, match 1 of 2", "Final, after 1 match", "Final, match 2 of 2", "wins the tie", "Hide the results again"]) {
    await organiser.keyboard.press("Enter");
    await organiser.getByText(text).waitFor();
    if (/match 2|the tie/.test(text)) {
      await goToRound(organiser, 40);
      await look(organiser, text.replace(/\W+/g, "-"));
    }
  }
});

test("no page had an error", () => assert.deepEqual(problems, []));
