// The editor page: Run, Compare and Submit, and what comes of them.

import { CodeArea } from "./code-area.js";
import { Drafts } from "./drafts.js";
import { sleep } from "./fetching.js";
import { ask, byId } from "./requests.js";

/** @typedef {{seed: number, scores: number[], ranks: number[], faults: (string | null)[], replay: string}} Played */
/**
 * @typedef {object} Run
 * @property {number} id
 * @property {"waiting" | "done" | "failed"} status
 * @property {string} log
 * @property {number | null} line
 * @property {number | null} ahead
 * @property {string | null} verdict
 * @property {string} against
 * @property {number} wins
 * @property {number} draws
 * @property {number} losses
 * @property {Played[]} matches
 */
/** @typedef {{id: number, status: string, version: number | null, log: string, line: number | null}} Submission */
/** @typedef {{playback: {play: () => void}, refresh: () => void}} PlayerView */

const language = document.body.dataset.language ?? "py";
const area = new CodeArea(/** @type {HTMLTextAreaElement} */ (byId("code")), language);
const drafts = new Drafts(area, language);
const against = /** @type {HTMLSelectElement} */ (byId("against"));
/** Rises with every press of a button, so that the answers to earlier ones are ignored. */
let turn = 0;
/** @type {number | null} */
let unfinishedRun = null;

/** @param {...(string | Node)} parts */
function say(...parts) {
  byId("status").replaceChildren(...parts);
}

/** @param {string} text */
function bold(text) {
  return Object.assign(document.createElement("b"), { textContent: text });
}

/**
 * @param {string} log Nothing hides the panel.
 * @param {number | null} line
 */
function showProblem(log, line) {
  const button = byId("go-to-line");
  const text = /** @type {HTMLElement} */ (button.nextElementSibling);
  byId("problem").hidden = log === "";
  text.textContent = log;
  // Advice comes first in a log, and an interpreter's own verdict comes last.
  text.scrollTop = log.startsWith("Your bot failed") ? text.scrollHeight : 0;
  button.hidden = line === null;
  button.textContent = `Go to line ${line}`;
  button.onclick = () => line && area.goTo(line);
  area.markLine(line);
}

function seed() {
  return sessionStorage.getItem("seed") ?? newSeed();
}

function newSeed() {
  const fresh = String(Math.floor(Math.random() * 1e6));
  sessionStorage.setItem("seed", fresh);
  return fresh;
}

/** @param {Played} played */
function finishOf({ faults, ranks }) {
  if (faults[0] || ranks[0] > ranks[1]) {
    return "lost";
  }
  return ranks[0] < ranks[1] ? "won" : "drew";
}

/** @param {Played} played */
async function watch(played) {
  const ownTurn = turn;
  const html = await (await ask(played.replay.replace(/replay$/, "player"))).text();
  if (ownTurn !== turn) {
    return;
  }
  // The player must have this attribute before it is in the page.
  const holder = Object.assign(document.createElement("template"), { innerHTML: html });
  holder.content.firstElementChild?.setAttribute("compact", "");
  byId("stage").replaceChildren(holder.content);
  const view = await /** @type {{ready?: Promise<PlayerView>}} */ (byId("stage").firstElementChild).ready;
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) {
    view?.playback.play();
    view?.refresh();
  }
}

/**
 * Starts a test run, and gives each new state of it. It ends early if another button is pressed.
 * @param {Record<string, string>} options
 * @returns {AsyncGenerator<Run>}
 */
async function* testRun(options) {
  const ownTurn = turn;
  const query = new URLSearchParams({ language, against: against.value, ...options });
  /** @type {Run} */
  let run = await (await ask(`/api/runs?${query}`, area.text)).json();
  if (ownTurn !== turn) {
    await cancel(run.id);
    return;
  }
  unfinishedRun = run.id;
  while (ownTurn === turn) {
    if (run.status !== "waiting") {
      unfinishedRun = null;
    }
    yield run;
    if (run.status !== "waiting") {
      return;
    }
    run = await (await ask(`/api/runs/${run.id}?after=${run.matches.length}`)).json();
  }
}

/** @param {number} id */
function cancel(id) {
  return ask(`/api/runs/${id}/cancel`, new URLSearchParams());
}

/** @param {Run} run */
function sayWhyItWaits(run) {
  const line = run.ahead === 1 ? "1 other run is" : `${run.ahead} other runs are`;
  say(run.log || (run.ahead ? `Waiting: ${line} ahead of yours.` : `Playing against ${run.against}…`));
}

/**
 * Returns whether there was a failure to show.
 * @param {Run} run
 */
async function showFailure(run) {
  const faulted = run.matches.find((played) => played.faults[0]);
  if (run.status !== "failed" && !faulted) {
    return false;
  }
  say(bold(faulted ? "Your bot failed." : "Your bot could not be started."), " The reason is under your code.");
  showProblem(run.log, run.line);
  if (faulted) {
    sessionStorage.setItem("seed", String(faulted.seed));
    await watch(faulted);
  }
  return true;
}

async function runOnce() {
  for await (const run of testRun({ seed: seed() })) {
    if (run.status === "waiting") {
      sayWhyItWaits(run);
    } else if (!(await showFailure(run))) {
      const [played] = run.matches;
      const score = `${played.scores[0]} to ${played.scores[1]}`;
      say(bold(`You ${finishOf(played)}`), ` against ${run.against}, ${score}, on seed ${played.seed}.`);
      showProblem(run.log.startsWith("Your robots never moved") ? run.log : "", null);
      await watch(played);
    }
  }
}

async function compare() {
  // The match that is on show was played by other code.
  byId("stage").replaceChildren();
  for await (const run of testRun({ compare: "true" })) {
    const tally = `${run.wins} won, ${run.draws} drawn and ${run.losses} lost`;
    byId("results").append(...run.matches.slice(byId("results").childElementCount).map(resultButton));
    if (await showFailure(run)) {
      return cancel(run.id);
    }
    if (run.verdict === "too close to tell") {
      say(bold("Too close to tell"), ` against ${run.against}: ${tally}.`);
    } else if (run.verdict) {
      say("Your code is ", bold(run.verdict), ` than ${run.against}: ${tally}. Choose a match to watch it.`);
    } else if (run.matches.length > 0) {
      say(`Comparing with ${run.against}: ${tally} so far…`);
    } else {
      sayWhyItWaits(run);
    }
  }
}

/** @param {Played} played */
function resultButton(played) {
  const finish = finishOf(played);
  const title = `Watch: ${finish} ${played.scores[0]} to ${played.scores[1]}`;
  const button = document.createElement("button");
  Object.assign(button, { className: finish, textContent: finish[0].toUpperCase(), title, ariaLabel: title });
  button.addEventListener("click", () => {
    // Run then plays the same match, with whatever has been changed.
    sessionStorage.setItem("seed", String(played.seed));
    watch(played).catch((error) => say(error.message));
  });
  return button;
}

async function submit() {
  const ownTurn = turn;
  const button = /** @type {HTMLButtonElement} */ (byId("submit"));
  button.disabled = true;
  try {
    /** @type {Submission} */
    let sent = await (await ask(`/api/submissions?language=${language}`, area.text)).json();
    while (sent.status === "waiting") {
      if (ownTurn === turn) {
        say(sent.log || "Handed in. It is being tried…");
      }
      await sleep(0.4);
      sent = await (await ask(`/api/submissions/${sent.id}`)).json();
    }
    showVerdict(sent);
  } finally {
    button.disabled = false;
  }
}

/** @param {Submission} sent */
function showVerdict({ version, log, line }) {
  if (version === null) {
    say(bold("Rejected."), " The reason is under your code. Any earlier version goes on playing.");
    showProblem(log, line);
    return;
  }
  say(bold(`Accepted as v${version}.`), " It goes on the ladder, and is tried against the steps above.");
  if (![...against.options].some((option) => option.value === `v${version}`)) {
    byId("versions").prepend(new Option(`Your v${version}`, `v${version}`));
  }
}

/** @param {() => Promise<unknown>} action */
async function press(action) {
  const ownTurn = ++turn;
  drafts.save();
  showProblem("", null);
  byId("results").replaceChildren();
  say("Sending…");
  try {
    if (unfinishedRun !== null) {
      const id = unfinishedRun;
      unfinishedRun = null;
      await cancel(id);
    }
    await action();
  } catch (error) {
    if (ownTurn === turn) {
      say(bold("That did not work: "), `${/** @type {Error} */ (error).message}.`);
    }
  }
}

/** @param {string | null | undefined} name */
function chooseOpponent(name) {
  if ([...against.options].some((option) => option.value === name)) {
    against.value = name ?? "";
    sessionStorage.setItem("against", against.value);
  }
}

byId("run").addEventListener("click", () => press(runOnce));
byId("new-seed").addEventListener("click", () => {
  newSeed();
  press(runOnce);
});
byId("compare").addEventListener("click", () => press(compare));
byId("submit").addEventListener("click", () => press(submit));
against.addEventListener("change", () => chooseOpponent(against.value));
byId("steps").addEventListener("click", (event) => {
  event.preventDefault();
  const step = /** @type {Element} */ (event.target).closest("a");
  chooseOpponent(step?.dataset.against);
  say(step?.title ?? "");
  against.focus();
});
addEventListener(
  "keydown",
  (event) => {
    if ((event.ctrlKey || event.metaKey) && (event.key === "Enter" || event.key === "s")) {
      event.preventDefault();
      return event.key === "s" ? drafts.save() : press(runOnce);
    }
  },
  { capture: true },
);
const nextStep = /** @type {HTMLElement | null} */ (document.querySelector("#steps a:not(.passed)"));
chooseOpponent(sessionStorage.getItem("against") ?? nextStep?.dataset.against);
