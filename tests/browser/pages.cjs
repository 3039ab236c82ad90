// The player, the report and the site in Chromium, from `file:` addresses.

const assert = require("node:assert/strict");
const { readFileSync, writeFileSync } = require("node:fs");
const { after, before, test } = require("node:test");
const { audit, inFolder, launch, open, rectangles } = require("./support.cjs");

const HOSTILE = `</script><img src=x onerror="console.log(1)"><!--'&`;
const PHONE = { viewport: { width: 390, height: 760 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };
let browser;

before(async () => {
  browser = await launch();
  writeFileSync(inFolder("hostile.ron"), `Recipe(name: ${JSON.stringify(HOSTILE)}, stages: [Army])`);
  rectangles("play champion diamond corners --size 30x24 --seed 1 --replay m.json");
  rectangles("replay m.json --html m.html");
  rectangles("tournament hostile.ron mondrian random --games 3 --size 16 --seed 1 --out t.db");
  rectangles("report t.db --html report.html --site site");
});
after(() => browser.close());

/** Every visit must leave the console empty, and ask for nothing from elsewhere. */
async function visit(address, check, options) {
  const { page, problems, requests } = await open(browser, address, options);
  const view = async (read, argument) => {
    const handle = await page.evaluateHandle(() => document.querySelector("rectangles-player").ready);
    return handle.evaluate(read, argument);
  };
  if (await page.locator("rectangles-player").count()) {
    await view(() => {});
  }
  await check({ page, view, requests, round: () => view(({ match }) => match.round) });
  assert.deepEqual(problems, []);
  await page.close();
}

function showRound(view, round) {
  view.playback.seek(round);
  view.refresh();
  const { match } = view;
  return {
    board: match.letters(),
    scores: [...view.root.querySelectorAll(".score")].map((score) => Number(score.textContent.replace(",", ""))),
    robots: Array.from(match.robots, (cell) => [cell % match.width, Math.floor(cell / match.width)]),
  };
}

test("the board, scores and robots are the referee's at any round, in any order", async () => {
  const matches = [
    "champion diamond corners --size 30x24",
    "random random chaser mondrian --size 7 --robots 5 --collisions any",
    // Long enough for several key frames.
    "random localized mondrian --size 60 --robots 200 --max-rounds 600",
    "random chaser mondrian --size 30 --robots 200 --max-rounds 400 --wet 5",
  ];
  for (const words of matches) {
    rectangles(`play ${words} --seed 2 --replay any.json`);
    const rounds = JSON.parse(rectangles("replay any.json --html any.html --json")).round;
    await visit("any.html#round=0", async ({ view, requests }) => {
      for (const round of [0, 1, 9, rounds, rounds >> 1, 2, rounds - 1]) {
        const { board, scores, robots } = JSON.parse(rectangles(`replay any.json --round ${round} --json`));
        assert.deepEqual(await view(showRound, round), { board, scores, robots: robots.flat() }, `${words}, ${round}`);
      }
      assert.equal(requests.length, 1);
    });
  }
});

test("seeking back draws what playing forward drew, in the owners' colours", () =>
  visit("m.html#round=0", async ({ page, view }) => {
    const picture = () => view(({ cells }) => cells.canvas.toDataURL());
    const blank = await picture();
    for (let round = 0; round < 40; round++) {
      await page.keyboard.press("ArrowRight");
    }
    const forward = await picture();
    await page.keyboard.press("End");
    await view(showRound, 40);
    assert.ok(forward !== blank && forward === (await picture()));

    const claimedCells = await view(({ match, camera, cells }) => {
      const claimed = [...match.paint.keys()].filter((cell) => match.claimAt(cell) >= 0);
      return claimed.map((cell) => {
        const x = camera.origin.x + ((cell % match.width) + 0.5) * camera.cell;
        const y = camera.origin.y + (Math.floor(cell / match.width) + 0.5) * camera.cell;
        const copy = new OffscreenCanvas(1, 1).getContext("2d");
        copy.drawImage(cells.canvas, -Math.floor(x), -Math.floor(y));
        const rgb = [...copy.getImageData(0, 0, 1, 1).data.slice(0, 3)];
        const colour = `#${rgb.map((channel) => channel.toString(16).padStart(2, "0")).join("")}`;
        return match.data.palettes.light.seats[match.claims[match.claimAt(cell)].seat].ground.includes(colour);
      });
    });
    assert.ok(claimedCells.length > 20 && claimedCells.every(Boolean));
  }));

test("it starts by itself, and buttons, keys, the timeline and links move it", () =>
  visit("m.html", async ({ page, view, round }) => {
    await page.locator(".round", { hasText: /Round \d\d/ }).waitFor();
    await page.getByLabel("Pause", { exact: true }).click();
    const paused = await round();
    await page.getByLabel("+1 round").click();
    await page.keyboard.press("Shift+ArrowRight");
    await page.getByLabel("−1 round").click();
    assert.equal(await round(), paused + 10);

    await page.locator(".timeline").fill("33");
    await page.getByText("Link to this round").click();
    assert.ok(page.url().endsWith("#round=33"));
    await page.evaluate(() => (location.hash = "round=7"));
    await page.getByText("Round 7", { exact: true }).waitFor();

    await page.keyboard.press("ArrowUp");
    assert.equal(await view(({ playback }) => playback.speed), 50);
    await page.getByLabel("Rounds a second").selectOption("1000");
    await page.keyboard.press(" ");
    await page.locator(".result").waitFor();
    assert.equal(await view(({ playback }) => playback.isPlaying), false);
  }));

test("the result is hidden until the end, or until it is asked for", () =>
  visit("m.html#round=5", async ({ page, view }) => {
    const { scores } = JSON.parse(rectangles("replay m.json --json"));
    const isTimelineEmptyAhead = () =>
      view(({ root }) => {
        const canvas = root.querySelector(".claims");
        const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
        copy.drawImage(canvas, 0, 0);
        const { data } = copy.getImageData(canvas.width / 10, 0, canvas.width, canvas.height);
        return data.every((channel) => channel === 0);
      });
    assert.ok((await page.locator(".result").isHidden()) && (await isTimelineEmptyAhead()));
    // The timeline is as long as a stall, whenever this match ends.
    assert.equal(await page.locator(".timeline").getAttribute("max"), "108");
    await page.getByLabel("Show what is to come").check();
    assert.equal(await page.locator(".timeline").getAttribute("max"), await view(({ match }) => String(match.lastRound)));
    assert.ok(!(await isTimelineEmptyAhead()));

    await page.keyboard.press("End");
    const winner = ["champion", "diamond", "corners"][scores.indexOf(Math.max(...scores))];
    assert.ok((await page.locator(".headline").innerText()).startsWith(`${winner} wins, ${Math.max(...scores)} to`));
    const places = await view(({ scoreboard }) => scoreboard.rows.map((row) => row.style.getPropertyValue("--place")));
    // Equal scores keep the order of their seats, since two rows cannot share a place.
    const rowsAbove = (own, seat) => scores.filter((other, at) => other > own || (other === own && at < seat)).length;
    assert.deepEqual(places, scores.map(rowsAbove).map(String));
  }));

test("a quiet stretch is hurried through, with a countdown to the stall", async () => {
  rectangles("play idle idle --size 9 --stall-rounds 1000 --max-rounds 2000 --replay quiet.json");
  rectangles("replay quiet.json --html quiet.html --round 400");
  await visit("quiet.html", async ({ page, view }) => {
    assert.equal(await page.locator(".stall").innerText(), "Ends in 600 unless someone scores");
    assert.ok((await view(({ playback }) => playback.hurry())) > 10);
    await page.getByLabel("Skip quiet stretches").uncheck();
    assert.equal(await view(({ playback }) => playback.hurry()), 1);
  });
});

test("the wheel and dragging move the camera, and patterns and the dark change the board", () =>
  visit("m.html#round=60", async ({ page, view }) => {
    const camera = () => view(({ camera }) => ({ zoom: camera.zoom, ...camera.centre }));
    await page.mouse.move(500, 350);
    await page.mouse.wheel(0, -400);
    await page.locator(".is-zoomed").waitFor();
    const zoomed = await camera();
    await page.mouse.down();
    await page.mouse.move(400, 350);
    await page.mouse.up();
    assert.ok((await camera()).x > zoomed.x + 1);
    await page.keyboard.press("0");
    assert.deepEqual(await camera(), { zoom: 1, x: 15, y: 12 });

    const pictures = new Set([await view(({ cells }) => cells.canvas.toDataURL())]);
    for (const option of ["Patterns", "Dark"]) {
      await page.getByLabel(option).check();
      pictures.add(await view(({ cells }) => cells.canvas.toDataURL()));
    }
    assert.equal(pictures.size, 3);
    await page.getByLabel("Rounds a second").selectOption("50");
    await page.reload();
    assert.equal(await view(({ playback }) => playback.speed), 50);
    assert.ok(await page.getByLabel("Dark").isChecked());
  }));

test("on a phone it fits, and takes taps and a pinch", () =>
  visit("m.html#round=9", async ({ page, round }) => {
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
    await page.getByLabel("+1 round").tap();
    assert.equal(await round(), 10);

    const session = await page.context().newCDPSession(page);
    const track = await page.locator(".track").boundingBox();
    const swipe = async (dx, dy) => {
      for (const [step, type] of ["touchStart", "touchMove", "touchMove", "touchMove"].entries()) {
        await session.send("Input.dispatchTouchEvent", { type, touchPoints: [{ x: 200 + step * dx, y: track.y + 20 + step * dy }] });
      }
      await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
    };
    await swipe(0, 25);
    assert.equal(await round(), 10, "scrolling over the timeline does not seek");
    await swipe(25, 0);
    assert.ok((await round()) > 50);

    for (const [type, spread] of [["touchStart", 20], ["touchMove", 50], ["touchMove", 90]]) {
      const touchPoints = [-spread, spread].map((dx, id) => ({ id, x: 195 + dx, y: 150 }));
      await session.send("Input.dispatchTouchEvent", { type, touchPoints });
    }
    await page.locator(".is-zoomed").waitFor();
  }, PHONE));

test("a bot's log, marks, thinking time and fault are shown at their round, as text", async () => {
  const replay = JSON.parse(readFileSync(inFolder("m.json"), "utf8"));
  const far = 2_000_000_000;
  const marks = [[20, [{ label: HOSTILE, line: [[3, 3], [far, far]] }]]];
  Object.assign(replay.seats[0].diary, { log: [[4, HOSTILE], [30, "later"]], marks });
  replay.seats[0].fault = { kind: "crash", round: 35, message: HOSTILE };
  replay.seats[1].name = HOSTILE;
  writeFileSync(inFolder("logs.json"), JSON.stringify(replay));
  rectangles("replay logs.json --html logs.html --logs-of champion");

  await visit("logs.html#round=25", async ({ page, view }) => {
    assert.equal(await page.locator(".log").innerText(), `   4  ${HOSTILE}`);
    assert.match(await page.locator(".facts").innerText(), /Thinking for round 26: \d/);
    assert.ok(await page.locator(".inspector .fault").isHidden());
    const overlay = () => view(({ camera }) => camera.canvas.toDataURL());
    const marked = await overlay();
    await view((view) => {
      view.match.seats[0].shapes = [];
      view.refresh();
    });
    assert.ok(marked !== (await overlay()));

    await view(showRound, 35);
    assert.equal(await page.locator(".inspector .fault").innerText(), `crash in round 35: ${HOSTILE}`);
    await page.locator(".seat", { hasText: HOSTILE }).click();
    assert.match(await page.locator(".facts").innerText(), /not in this page/);
    assert.equal(await page.locator("img").count(), 0);
  });
});

test("a cut is told as it happens, and the turning points lead to their rounds", () => {
  const cut = rectangles("replay m.json --events --json").trim().split("\n").map(JSON.parse).find(({ event, cells }) => event === "cut" && cells > 20);
  return visit(`m.html#round=${cut.round}`, async ({ page, round }) => {
    await page.getByText(/Broken rectangles/).click();
    await page.getByText(`Robot ${cut.robot} of`).filter({ hasText: `${cut.cells} cells at ${cut.at}` }).waitFor();
    assert.match(await page.locator(".caption").innerText(), /cuts .*'s rectangle of \d+ cells/);
    assert.ok(await page.getByText("Turning points").isHidden());

    await page.getByLabel("To the end").click();
    assert.match(await page.locator(".reason").innerText(), /^Match over: /);
    const point = page.locator(".turning-points button").first();
    await point.click();
    assert.ok((await point.innerText()).startsWith(`Round ${await round()} `));
  });
});

test("every kind of page can be read by everyone", async () => {
  for (const address of ["m.html#round=40", "m.html#round=9999", "report.html", "site/index.html", "site/bots/0.html", "site/matches/0.html#round=9"]) {
    await visit(address, ({ page }) => audit(page, address));
  }
});

test("the one-file report plays its notable matches", () =>
  visit("report.html", async ({ page, requests }) => {
    assert.equal(await page.locator(".heat td[title]").count(), 6);
    assert.equal(await page.locator(".track[style]").count(), 3);
    assert.ok((await page.locator("body").innerText()).includes(HOSTILE.slice(0, 40)));

    await page.getByText("The longest match").click();
    const player = page.locator("rectangles-player").last();
    await player.getByLabel("Play the match").click();
    await player.locator(".round", { hasText: /Round \d\d/ }).waitFor();
    assert.equal(requests.length, 1);
  }));

test("the site leads from the standings to a bot and to its worst loss, on a phone too", () =>
  visit("site/index.html", async ({ page }) => {
    const fits = () => page.evaluate(() => document.documentElement.scrollWidth <= 390);
    assert.ok(await fits());
    await page.locator("td a", { hasText: "<img" }).click();
    assert.equal(await page.locator("h1").innerText(), HOSTILE);
    assert.ok(await fits());
    await page.getByText(/Watch \d/).first().click();
    await page.getByLabel("To the end").click();
    assert.match(await page.locator(".headline").innerText(), /^mondrian wins/);
    assert.ok(await fits());
  }, PHONE));
