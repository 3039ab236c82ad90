// The size of a match's page, how soon it shows, and how long a seek takes with its drawing.

const { statSync } = require("node:fs");
const { inFolder, launch, open, rectangles } = require("../../tests/browser/support.cjs");

const MATCHES = [
  ["the default match", "mondrian diamond"],
  ["1,000 robots on 1000 × 1000", "mondrian diamond random localized --size 1000 --robots 250 --max-rounds 10000"],
];
const SEEKS = 60;

/**
 * Runs in the page. Reading a pixel back makes the browser finish drawing.
 * @param {number} share How far into the match to go.
 */
async function timeSeek(share) {
  const view = await document.querySelector("rectangles-player").ready;
  const started = performance.now();
  view.playback.seek(share * view.match.lastRound);
  view.refresh();
  for (const canvas of view.root.querySelectorAll("canvas")) {
    canvas.getContext("2d").getImageData(0, 0, 1, 1);
  }
  return performance.now() - started;
}

/** Runs in the page, and gives the time from the start of loading to the first frame. */
async function timeFirstFrame() {
  await document.querySelector("rectangles-player").ready;
  await new Promise(requestAnimationFrame);
  return performance.now();
}

/** @param {number[]} times */
function summary(times) {
  times.sort((a, b) => a - b);
  return `median ${times[times.length >> 1].toFixed(1)} ms, slowest ${times.at(-1).toFixed(1)} ms`;
}

async function main() {
  const browser = await launch();
  for (const [title, words] of MATCHES) {
    rectangles(`play ${words} --seed 1 --replay match.json`);
    const { round: rounds } = JSON.parse(rectangles("replay match.json --html match.html --json"));
    const kilobytes = Math.round(statSync(inFolder("match.html")).size / 1000);
    console.log(`  ${title}, ${rounds} rounds: ${kilobytes} KB`);

    const { page } = await open(browser, "match.html#round=0");
    const shownAfter = await page.evaluate(timeFirstFrame);
    // Processor time hardly depends on how busy the machine is. That of the process counts from its start, but in steps
    // of 10 ms, so seeks use that of the page's thread.
    const session = await page.context().newCDPSession(page);
    await session.send("Performance.enable");
    const processorMs = async (clock = "ThreadTime") => {
      const { metrics } = await session.send("Performance.getMetrics");
      return 1000 * metrics.find(({ name }) => name === clock).value;
    };
    const loadingMs = await processorMs("ProcessTime");
    console.log(`    shown after ${shownAfter.toFixed(0)} ms; processor ${loadingMs.toFixed(0)} ms`);

    const clockTimes = [];
    const processorTimes = [];
    for (let seek = 1; seek <= SEEKS; seek++) {
      const before = await processorMs();
      // Multiples of the golden ratio jump back and forth all over the match.
      clockTimes.push(await page.evaluate(timeSeek, (seek * 0.618034) % 1));
      processorTimes.push((await processorMs()) - before);
    }
    console.log(`    a seek: ${summary(clockTimes)}; processor ${summary(processorTimes)}`);
    await page.close();
  }
  await browser.close();
}

main();
