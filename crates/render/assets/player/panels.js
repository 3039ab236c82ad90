// The words beside and over the board. Names and logs only ever become `textContent`.

import { patternTile } from "./canvas.js";
import { withCommas } from "./charts.js";
import { countUntil } from "./match.js";

/** @import { Look } from "./canvas.js" */
/** @import { Match } from "./match.js" */

const LONG_NAME_LETTERS = 24;
const MAX_SHOWN_LOG_LINES = 2_000;

/**
 * @param {ParentNode} parent
 * @param {string} name A class in `player.html`.
 */
export function part(parent, name) {
  return /** @type {HTMLElement} */ (parent.querySelector(`.${name}`));
}

/**
 * Hides an element that has nothing to say, and leaves unchanged text alone so that it can be selected.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function showText(element, text) {
  element.hidden = text === "";
  if (element.textContent !== text) {
    element.textContent = text;
  }
}

/**
 * A message's further lines quote the log, which is shown anyway.
 * @param {{kind: string, round: number, message: string | null}} fault
 */
function faultInWords({ kind, round, message }) {
  const what = `${kind.replace("_", " ")} in round ${withCommas(round)}`;
  return message ? `${what}: ${message.split("\n")[0]}` : what;
}

/** A row for each seat, which slides to its place in the order of rank. */
export class Scoreboard {
  /**
   * @param {ParentNode} root
   * @param {Match} match
   * @param {(seat: number) => void} chosen
   */
  constructor(root, match, chosen) {
    this.match = match;
    const template = /** @type {HTMLTemplateElement} */ (part(root, "seat-template"));
    this.rows = match.seats.map(({ name, letter }, seat) => {
      const row = part(document.importNode(template.content, true), "seat");
      row.title = name;
      row.addEventListener("click", () => chosen(seat));
      showText(part(row, "name"), name);
      part(row, "name").classList.toggle("is-long", name.length > LONG_NAME_LETTERS);
      showText(part(row, "letter"), letter);
      return row;
    });
    part(root, "seats").append(...this.rows);
    part(root, "seats").style.setProperty("--rows", String(this.rows.length));
  }

  /** @param {Look} look */
  restyle(look) {
    for (const [seat, row] of this.rows.entries()) {
      const { ground, stroke, pattern, text } = look.palette.seats[seat];
      row.style.setProperty("--ground", ground[0]);
      row.style.setProperty("--stroke", stroke);
      row.style.setProperty("--on-ground", text);
      row.style.setProperty("--pattern", look.patterns ? `url(${patternTile(seat, pattern, 8).toDataURL()})` : "none");
      row.ariaPressed = String(look.focus === seat);
    }
  }

  update() {
    const { match } = this;
    const scores = match.seats.map((_, seat) => match.scoreAt(seat, match.round));
    const hasFaulted = (/** @type {number} */ seat) => Number(match.faultOf(seat) !== null);
    const order = [...scores.keys()].sort((a, b) => hasFaulted(a) - hasFaulted(b) || scores[b] - scores[a]);
    const best = Math.max(1, ...scores);
    for (const [place, seat] of order.entries()) {
      const row = this.rows[seat];
      const fault = match.faultOf(seat);
      row.style.setProperty("--place", String(place));
      row.style.setProperty("--share", String(scores[seat] / best));
      showText(part(row, "score"), withCommas(scores[seat]));
      showText(part(row, "fault"), fault ? fault.kind.replace("_", " ") : "");
    }
  }
}

/**
 * Who won, at the end.
 * @param {HTMLElement} banner
 * @param {Match} match
 */
export function showResult(banner, match) {
  banner.hidden = match.round < match.lastRound;
  if (banner.hidden) {
    return;
  }
  const seats = match.seats.map((seat, index) => ({ ...seat, score: withCommas(match.scoreAt(index, match.round)) }));
  seats.sort((a, b) => a.rank - b.rank);
  const winners = seats.filter((seat) => seat.rank === 1);
  const runnerUp = seats[winners.length];

  let headline = `${winners[0].name} wins, ${winners[0].score} to ${runnerUp?.score}`;
  if (!match.data.end) {
    headline = "The record ends here";
  } else if (seats.every((seat) => seat.fault)) {
    headline = "Every bot faulted";
  } else if (seats.length === 1) {
    headline = `${winners[0].name} scores ${winners[0].score}`;
  } else if (winners.length > 1) {
    headline = `A draw at ${winners[0].score}: ${winners.map((seat) => seat.name).join(", ")}`;
  } else if (runnerUp.fault) {
    headline = `${winners[0].name} wins by forfeit`;
  }
  showText(part(banner, "headline"), headline);
  showText(part(banner, "reason"), match.data.end ? `Match over: ${match.data.end}.` : "The match was not played to its end.");
}

/**
 * It appears once a quarter of the rounds that make a stall have passed, unless the round limit comes first.
 * @param {Match} match
 */
export function stallCountdown(match) {
  const { stall_rounds: limit, max_rounds: maxRounds } = match.data.rules;
  const stallRound = match.lastClaimRound() + limit;
  const left = stallRound - match.round;
  const isLooming = match.round < match.lastRound && left <= 0.75 * limit && stallRound <= maxRounds;
  return isLooming ? `Ends in ${withCommas(left)} unless someone scores` : "";
}

/**
 * What one bot said and spent, up to its answer to the board shown.
 * @param {HTMLElement} panel
 * @param {Match} match
 * @param {number | null} seat
 */
export function showInspector(panel, match, seat) {
  panel.hidden = seat === null;
  if (seat === null) {
    return;
  }
  const { name, log } = match.seats[seat];
  // A bot answers for a round while it looks at the board of the round before.
  const round = match.round + 1;
  const fault = match.faultOf(seat);
  showText(part(panel, "title"), name);
  showText(part(panel, "fault"), fault ? faultInWords(fault) : "");

  const facts = log ? [] : ["Its log and marks are not in this page."];
  const thinking = log?.thinking_us?.[round];
  if (thinking !== undefined) {
    facts.push(`Thinking for round ${withCommas(round)}: ${(thinking / 1000).toFixed(3)} ms`);
  }
  const statuses = (log?.stages ?? []).filter((status) => status.round <= round);
  const stageByRobot = new Map(statuses.map(({ robot, stage }) => [robot, stage]));
  if (stageByRobot.size > 0) {
    facts.push(`Stages: ${[...new Set(stageByRobot.values())].join(", ")}`);
  }
  if (round >= (log?.marks_cut ?? Infinity)) {
    facts.push(`Marks were dropped from round ${log?.marks_cut} on.`);
  }
  if (round >= (log?.log_cut ?? Infinity)) {
    facts.push(`Log lines were dropped from round ${log?.log_cut} on, all but the last.`);
  }

  const lines = log?.log ?? [];
  const written = countUntil(lines, round, ([writtenIn]) => writtenIn);
  const first = Math.max(0, written - MAX_SHOWN_LOG_LINES);
  if (first > 0) {
    facts.push(`Go back for the ${withCommas(first)} lines before these.`);
  } else if (log && written === 0) {
    facts.push("Nothing is logged by this round.");
  }
  showText(part(panel, "facts"), facts.join("\n"));

  const logView = part(panel, "log");
  const text = lines.slice(first, written).map(([writtenIn, line]) => `${String(writtenIn).padStart(4)}  ${line}`);
  if (logView.textContent !== text.join("\n") || text.length === 0) {
    showText(logView, text.join("\n"));
    logView.scrollTop = logView.scrollHeight;
  }
}
