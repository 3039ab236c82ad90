// The timeline's claims and faults, and the chart of scores. Neither shows anything after the round `known`.

import { clearedPen, opacityOf } from "./canvas.js";

/** @import { Look } from "./canvas.js" */
/** @import { Match } from "./match.js" */

/** @param {number} count */
export function withCommas(count) {
  return count.toLocaleString("en");
}

/**
 * A bar for what was claimed in each short stretch, and a cross for each fault.
 * @param {HTMLCanvasElement} canvas
 * @param {Match} match
 * @param {Look} look
 * @param {number} known
 * @param {number} length The round at its right end.
 */
export function drawTimeline(canvas, match, look, known, length) {
  const pen = clearedPen(canvas);
  const barWidth = Math.round(2 * devicePixelRatio);
  const roundsInBar = Math.max(1, Math.ceil((length * barWidth) / canvas.width));
  const xOf = (/** @type {number} */ round) => Math.round(((canvas.width - barWidth) * round) / length);

  const bars = [];
  for (let first = 0; first <= known; first += roundsInBar) {
    const last = Math.min(first + roundsInBar - 1, known);
    const gains = match.seats.map((_, seat) => match.scoreAt(seat, last) - match.scoreAt(seat, first - 1));
    bars.push({ x: xOf(first), gains, total: gains.reduce((sum, gain) => sum + gain) });
  }

  const largest = Math.max(...bars.map((bar) => bar.total));
  for (const { x, gains, total } of bars.filter((bar) => bar.total > 0)) {
    const height = canvas.height * (0.15 + 0.85 * Math.sqrt(total / largest));
    let bottom = canvas.height;
    for (const [seat, gain] of gains.entries()) {
      const part = (height * gain) / total;
      pen.globalAlpha = opacityOf(look, seat);
      pen.fillStyle = look.palette.seats[seat].stroke;
      pen.fillRect(x, bottom - part, barWidth, part);
      bottom -= part;
    }
  }

  const size = canvas.height / 2;
  pen.globalAlpha = 1;
  pen.font = `900 ${1.6 * size}px system-ui, sans-serif`;
  pen.textAlign = "center";
  pen.textBaseline = "middle";
  for (const [seat, { fault }] of match.seats.entries()) {
    if (fault && fault.round <= known) {
      pen.fillStyle = look.palette.seats[seat].stroke;
      pen.fillText("×", Math.max(size / 2, Math.min(xOf(fault.round), canvas.width - size / 2)), size / 2);
    }
  }
}

/**
 * The distance between grid lines, for at most four of them: 1, 2 or 5 times a power of ten.
 * @param {number} max
 */
function gridStep(max) {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(max / 4)));
  return power * ([1, 2, 5].find((factor) => 4 * factor * power >= max) ?? 10);
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Match} match
 * @param {Look} look
 * @param {number} known
 */
export function drawScoreChart(canvas, match, look, known) {
  const pen = clearedPen(canvas);
  const style = getComputedStyle(canvas);
  const em = parseFloat(style.fontSize) * devicePixelRatio;
  pen.font = `${em}px system-ui, sans-serif`;

  // The axes hold only what is known, or their ends would give the result away.
  const best = Math.max(4, ...match.seats.map((_, seat) => match.scoreAt(seat, known)));
  const scoreStep = gridStep(best);
  const maxScore = scoreStep * Math.ceil(best / scoreStep);
  const maxRound = Math.max(known, 20);
  const left = pen.measureText(withCommas(maxScore)).width + 0.5 * em;
  const right = canvas.width - 1.5 * em;
  const bottom = canvas.height - 1.6 * em;
  const xOf = (/** @type {number} */ round) => left + ((right - left) * round) / maxRound;
  const yOf = (/** @type {number} */ score) => bottom - ((bottom - 0.7 * em) * score) / maxScore;

  pen.fillStyle = style.color;
  pen.textBaseline = "middle";
  pen.textAlign = "right";
  for (let score = 0; score <= maxScore; score += scoreStep) {
    pen.globalAlpha = 1;
    pen.fillText(withCommas(score), left - 0.5 * em, yOf(score));
    pen.globalAlpha = 0.25;
    pen.fillRect(left, Math.round(yOf(score)), right - left, 1);
  }
  pen.globalAlpha = 1;
  pen.textAlign = "center";
  for (let round = 0; round <= maxRound; round += gridStep(maxRound)) {
    pen.fillText(withCommas(round), xOf(round), bottom + em);
  }
  if (match.round < known) {
    pen.fillRect(Math.round(xOf(match.round)), 0, devicePixelRatio, bottom);
  }

  const stride = Math.ceil(maxRound / Math.max(1, right - left));
  pen.lineWidth = em / 6;
  pen.lineJoin = "round";
  pen.textAlign = "left";
  const ends = match.seats.map(({ letter }, seat) => ({ seat, letter, endY: yOf(match.scoreAt(seat, known)) }));
  let labelY = -Infinity;
  for (const { seat, letter, endY } of ends.sort((a, b) => a.endY - b.endY)) {
    pen.globalAlpha = opacityOf(look, seat);
    pen.strokeStyle = look.palette.seats[seat].stroke;
    pen.beginPath();
    for (let round = 0; round < known; round += stride) {
      pen.lineTo(xOf(round), yOf(match.scoreAt(seat, round)));
    }
    pen.lineTo(xOf(known), endY);
    pen.stroke();

    // The letters of close scores stand one below another.
    labelY = Math.max(endY, labelY + em);
    pen.fillText(letter, xOf(known) + 0.35 * em, labelY);
  }
}
