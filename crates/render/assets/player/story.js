// What is going on, in words: a caption over the board, the broken rectangles so far, and the turning points at the end.

import { withCommas } from "./charts.js";
import { countUntil } from "./match.js";
import { part, showText } from "./panels.js";

/** @import { Moment } from "./match.js" */
/** @import { Playback } from "./playback.js" */

const CAPTION_SECONDS = 3;
const MAX_LISTED_CUTS = 200;

/**
 * @param {ParentNode} root
 * @param {Playback} playback
 * @param {number} known The last round that may be given away.
 */
export function showStory(root, playback, known) {
  const { match } = playback;
  const { captions, cuts, turning_points: turningPoints } = match.data;
  showText(part(root, "caption"), playback.recent(captions, CAPTION_SECONDS).at(-1)?.text ?? "");

  // They stay once the end has been seen, so that one after another can be looked at.
  part(root, "turning-points").hidden = known < match.lastRound || turningPoints.length === 0;
  listMoments(part(root, "turning-point-list"), turningPoints);

  const count = countUntil(cuts, known, ({ round }) => round);
  part(root, "cuts").hidden = count === 0;
  showText(part(root, "cut-count"), `Broken rectangles (${withCommas(count)})`);
  listMoments(part(root, "cut-list"), cuts.slice(0, Math.min(count, MAX_LISTED_CUTS)));
}

/**
 * Each is a button with its round as its value. Those that the list has already stay in place.
 * @param {HTMLElement} list
 * @param {Moment[]} moments
 */
function listMoments(list, moments) {
  while (list.children.length > moments.length) {
    list.lastElementChild?.remove();
  }
  for (const { round, text } of moments.slice(list.children.length)) {
    const button = list.appendChild(document.createElement("button"));
    button.className = "moment";
    button.value = String(round);
    button.append(Object.assign(document.createElement("u"), { textContent: `Round ${withCommas(round)}` }), ` ${text}.`);
  }
}
