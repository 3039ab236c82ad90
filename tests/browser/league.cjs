// An organiser, two entrants and a spectator go through a whole contest in Chromium, each in a browser of their own.
// If SCREENSHOTS names a folder, every page is saved there.

const assert = require("node:assert/strict");
const { spawn } = require("node:child_process");
const { once } = require("node:events");
const { readFileSync } = require("node:fs");
const { join } = require("node:path");
const { createInterface } = require("node:readline");
const { after, before, test } = require("node:test");
const { audit, inFolder, launch } = require("./support.cjs");

const DESK = { viewport: { width: 1280, height: 800 } };
const PHONE = { viewport: { width: 390, height: 760 }, hasTouch: true, isMobile: true };
const HOSTILE = `<img src=x onerror="console.log(1)">'&`;
const problems = [];
let browser, server, url, organiser, ann, bob, spectator, annsLink, joinCode;

async function person(options) {
  const page = await browser.newPage(options);
  page.setDefaultTimeout(180_000);
  // A refusal is a page like any other, but the browser notes its status.
  page.on("console", (message) => /status of 4\d\d/.test(message.text()) || problems.push(message.text()));
  page.on("pageerror", (error) => problems.push(error.stack));
  page.on("request", (request) => request.url().startsWith(url) || problems.push(request.url()));
  return page;
}

/** Every page must fit its screen, pass axe-core's checks, and name every control. */
async function look(page, name) {
  await page.evaluate(() => document.querySelector("rectangles-player")?.ready.then(() => {}));
  const { width } = page.viewportSize();
  assert.ok((await page.evaluate(() => document.documentElement.scrollWidth)) <= width, `${name} is too wide`);
  const fields = "input:not([type=hidden]), select, textarea";
  assert.ok(await page.evaluate((all) => [...document.querySelectorAll(all)].every((field) => field.labels.length), fields));
  await audit(page, name);
  if (process.env.SCREENSHOTS) {
    await page.screenshot({ path: join(process.env.SCREENSHOTS, `${name}.png`), fullPage: true });
  }
}

const press = (page, name) => page.getByRole("button", { name, exact: true }).click();
const follow = (page, name) => page.getByRole("link", { name }).first().click();
const see = (page, text) => page.getByText(text).first().waitFor();

/** The first request is sent, but its answer is slow, so the second click takes its place. */
async function pressTwice(page, name) {
  await page.getByRole("button", { name, exact: true }).evaluate(async (button) => {
    const data = new FormData(button.form, button);
    const body = button.form.enctype === "multipart/form-data" ? data : new URLSearchParams(data);
    await fetch(button.form.action, { method: "POST", body, redirect: "manual" });
  });
  await press(page, name);
}

/** Playwright's own typing would insert a tab as text. */
async function typeKeys(page, keys) {
  for (const key of keys) {
    await page.keyboard.press({ "\t": "Tab", "\n": "Enter" }[key] ?? key);
  }
}

async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), follow(page, name)]);
  return { name: file.suggestedFilename(), mimeType: "", buffer: readFileSync(await file.path()) };
}

async function paste(page, code) {
  await follow(page, "My bot");
  await page.getByText("Or paste your code").click();
  await page.getByLabel("Code").fill(code);
  await press(page, "Hand in");
}

before(async () => {
  const flags = "--listen 127.0.0.1:0 --size 16 --robots 2 --max-rounds 80 --house idle,random --json".split(" ");
  server = spawn(process.env.RECTANGLES, ["league", "serve", inFolder("contest"), ...flags], { stdio: ["ignore", "pipe", "inherit"] });
  const started = JSON.parse(await once(createInterface(server.stdout), "line"));
  url = started.url;
  browser = await launch();
  [organiser, ann, bob, spectator] = await Promise.all([DESK, DESK, PHONE, { ...DESK, colorScheme: "dark" }].map(person));
  await organiser.goto(started.organiser_link);
});

after(async () => {
  server.kill();
  await Promise.all([browser.close(), once(server, "exit")]);
});

test("an empty league says what to do", async () => {
  await see(organiser, "None yet. Paste a class list");
  await look(organiser, "organiser-empty");
  for (const [page, advice] of [["", "be the first"], ["final", "no final to show yet"], ["join", "by invitation"], ["me", "personal link"]]) {
    await bob.goto(`${url}/${page}`);
    await see(bob, advice);
    await look(bob, `empty-${page}`);
  }
});

test("the organiser invites a class, and sets the league up", async () => {
  await organiser.getByLabel("A class list").fill(`Spring term\nStudent name\nAnn Ash\nCy\n${HOSTILE}`);
  await press(organiser, "Check the list");
  await see(organiser, "left out: Student name");
  await organiser.getByLabel("Spring term").uncheck();
  await look(organiser, "class-list");
  await pressTwice(organiser, "Make their links");
  await see(organiser, "Download as CSV");
  const links = await organiser.locator("table").innerText();
  await organiser.reload();
  assert.equal(await organiser.locator("table").innerText(), links);
  assert.ok(!links.includes("Spring term"));
  await look(organiser, "links");
  annsLink = /Ann Ash,(.*)/.exec((await download(organiser, "Download as CSV")).buffer)[1];
  await follow(organiser, "Back");

  await press(organiser, "Make a join code");
  joinCode = await organiser.locator(".join-code").innerText();
  await organiser.getByLabel("spiral", { exact: true }).check();
  await press(organiser, "Save house bots");
  await organiser.getByLabel("At the top of every page").fill("Spring contest");
  await press(organiser, "Save");
  await organiser.getByLabel("where it is now").fill("2099-01-31T23:59");
  await press(organiser, "Set");
  await see(organiser, /31 January 2099(,| at) 23:59/);
  await organiser.getByLabel("Manage Cy").click();
  await look(organiser, "manage");
  await press(organiser, "Withdraw");
  await see(organiser, "withdrawn");
});

test("an entrant hands in a kit, breaks it, mends it and goes back", async () => {
  await ann.goto(annsLink);
  assert.equal(ann.url(), `${url}/me`);
  await look(ann, "me-empty");
  await follow(ann, "Read the rules");
  await look(ann, "rules");
  const kit = await download(ann, "Python");
  await follow(ann, "My bot");
  await ann.getByLabel("One source file").setInputFiles(kit);
  await pressTwice(ann, "Upload");
  await see(ann, "accepted as v1");
  assert.equal(ann.url(), `${url}/submissions/1`);
  await see(ann, /Watch \d/);
  await look(ann, "accepted");

  await paste(ann, "print(1 / 0)");
  await see(ann, "ZeroDivisionError");
  await see(ann, "Your version 1 goes on playing");
  await look(ann, "rejected");

  const example = readFileSync(join(__dirname, "../../bots/python/example.py"), "utf8");
  await paste(ann, example.replace("if __name__", 'import sys\nprint("secret plan", file=sys.stderr)\nif __name__'));
  await see(ann, "accepted as v2");
  await follow(ann, /Watch \d/);
  await see(ann, "secret plan");
  await look(ann, "own-match");
  await spectator.goto(ann.url());
  await look(spectator, "match");
  assert.ok(!(await spectator.content()).includes("secret plan"));

  await follow(ann, "My bot");
  await press(ann, "Play v1");
  await ann.getByRole("button", { name: "Play v2" }).waitFor();
});

test("another joins by code on a phone, with the keyboard alone, and asks for a match", async () => {
  await bob.goto(`${url}/join`);
  await bob.getByLabel("Your name").focus();
  await typeKeys(bob, "Bob\twrong\n");
  await see(bob, "That is not the join code");
  await look(bob, "join");
  await bob.getByLabel("Your name").focus();
  await typeKeys(bob, `\t${joinCode}\n`);
  await see(bob, "You are in");

  await bob.getByText("Or paste your code").press("Enter");
  await typeKeys(bob, "\tRecipe(stages: [Diamond, Spiral])\tA\t\n");
  await see(bob, "accepted as v1");
  await follow(bob, "Back to my bot");
  await bob.getByLabel("Against").selectOption({ label: "Ann Ash" });
  await press(bob, "Play");
  await bob.locator("#challenges a").waitFor();
  await bob.locator(".chart").waitFor();
  await look(bob, "me-phone");
  await bob.locator("#challenges a").click();
  await see(bob, "Unrated match");
  await look(bob, "match-phone");
});

test("a spectator follows the standings as they change", async () => {
  await spectator.goto(url);
  await organiser.getByLabel("Manage Bob").click();
  await organiser.getByLabel("In the standings").fill("Roberta");
  await press(organiser, "Rename");
  await spectator.locator("#standings").getByText("Roberta").waitFor();
  await look(spectator, "standings");
  await bob.goto(url);
  await look(bob, "standings-phone");
  await follow(spectator, "Ann Ash");
  await look(spectator, "entrant");
  await follow(spectator, "All matches");
  await look(spectator, "matches");

  await spectator.goto(`${url}/projector`);
  await look(spectator, "projector");
  await spectator.goto(`${url}/final`);
});

test("the organiser closes uploads, and shows a final that nobody can look ahead in", async () => {
  await follow(bob, "My bot");
  await bob.getByText("Or paste your code").click();
  await bob.getByLabel("Code").fill("half written");
  await press(organiser, "Close now");
  // Pages that were left open catch up, but what was typed is not thrown away.
  await see(bob, "The league has changed");
  assert.equal(await bob.getByLabel("Code").inputValue(), "half written");
  await look(bob, "out-of-date");
  await see(ann, "The deadline was");
  await look(ann, "me");
  assert.ok((await download(organiser, "playing version")).buffer.includes("submissions/Ann-Ash.zip"));
  assert.match(String((await download(organiser, "Standings, as CSV")).buffer), /,Roberta,1,/);

  await organiser.getByLabel("Matches for each pair").fill("2");
  await organiser.getByLabel("Even if some bots").check();
  await pressTwice(organiser, "Run the final");
  await see(organiser, "has played 2 of its 2 matches");
  await look(organiser, "organiser");
  await follow(organiser, "Show it, tie by tie");
  await look(organiser, "final-before");
  await follow(organiser, "Watch: Final");
  await see(organiser, "match 1 of 2");
  await look(organiser, "tie");
  await follow(organiser, "The tie's result");
  await organiser.locator(".winner").waitFor();
  await look(organiser, "final-after");
  const winner = await organiser.locator(".winner").innerText();

  await spectator.reload();
  await see(spectator, "no final to show yet");
  await follow(organiser, "Organiser");
  await press(organiser, "Publish it");
  await bob.goto(`${url}/final`);
  assert.ok(!(await bob.content()).includes(winner));
  await follow(bob, "Show all results");
  await see(bob, winner);
  await look(bob, "final-phone");
});

test("signing out shows the link that leads back in", async () => {
  await ann.getByText("Sign out of this browser").click();
  await see(ann, "Save this link before you sign out");
  assert.equal(await ann.locator("details[open] pre").innerText(), annsLink.trim());
  await look(ann, "sign-out");
  await press(ann, "I have saved it: sign out");
  await see(ann, "Take part");
});

test("no page had an error, ran a name as a script or asked another host", () => assert.deepEqual(problems, []));
