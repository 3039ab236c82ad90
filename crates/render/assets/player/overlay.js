// What is drawn over the cells: robots, closing rectangles and a bot's marks.

import { opacityOf } from "./canvas.js";
import { countUntil } from "./match.js";

/** @import { Camera } from "./camera.js" */
/** @import { Look } from "./canvas.js" */
/** @import { Cell, Claim, Label, Match, Shapes } from "./match.js" */
/** @import { Playback } from "./playback.js" */
/** @typedef {{x: number, y: number}} Point */

const OUTLINE = "#141414";
/** In the screen's own pixels. A smaller robot is a plain dot. */
const MIN_RADIUS_FOR_LETTER = 6;
const CUT_SECONDS = 1;
const MAX_CUTS_AT_ONCE = 3;

/** One frame. */
export class Overlay {
  /** @type {DOMRect[]} */
  #tags = [];

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Playback} playback
   * @param {Camera} camera
   * @param {Look} look
   */
  constructor(pen, playback, camera, look) {
    this.pen = pen;
    this.playback = playback;
    this.match = playback.match;
    this.look = look;
    this.cell = camera.cell;
    this.origin = camera.origin;
    /** A CSS pixel, or more on a projector. */
    this.unit = Math.max(devicePixelRatio, Math.min(pen.canvas.width, pen.canvas.height) / 700);
    this.radius = Math.min(Math.max(this.cell * 0.62, 2.2 * this.unit), this.cell * 0.42 + 3 * this.unit);
    this.robots = this.#glidingRobots();
  }

  draw() {
    const { pen, match, look } = this;
    pen.textAlign = "center";
    pen.textBaseline = "middle";

    const shapes = look.focus === null || this.playback.isAtEnd ? undefined : shapesAt(match, look.focus);
    const cuts = this.playback.recent(match.data.cuts, CUT_SECONDS).slice(-MAX_CUTS_AT_ONCE);
    for (const path of shapes?.paths ?? []) {
      this.#drawPath(path, look.focus ?? 0);
    }
    for (const cut of cuts) {
      cut.shapes.paths.forEach((path) => this.#drawPath(path, cut.seat));
    }
    // Robots would only hide part of a finished board.
    if (!(this.playback.isAtEnd && match.data.end)) {
      this.#drawRobots();
    }
    // The largest come first, so that their points get the room.
    for (const { claim, progress } of [...this.playback.flashes].sort((a, b) => b.claim.cells - a.claim.cells)) {
      this.#drawFlash(claim, progress);
    }
    for (const label of [...cuts.flatMap((cut) => cut.shapes.labels), ...(shapes?.labels ?? [])]) {
      this.#drawLabel(label);
    }
  }

  /** Where each robot is, part of the way to its next cell. */
  #glidingRobots() {
    const glide = this.playback.position - this.match.round;
    const from = this.#spots(this.match.robots);
    if (glide === 0) {
      return from;
    }
    const to = this.#spots(this.match.nextRobots());
    return from.map(({ x, y }, robot) => ({ x: x + glide * (to[robot].x - x), y: y + glide * (to[robot].y - y) }));
  }

  /**
   * Rivals on one cell stand in a ring around its middle.
   * @param {Int32Array} cells
   */
  #spots(cells) {
    const { match } = this;
    /** @type {Map<number, number[]>} */
    const seatsOn = new Map();
    for (const [robot, cell] of cells.entries()) {
      const seats = seatsOn.get(cell) ?? [];
      if (!seats.includes(match.seatOf(robot))) {
        seatsOn.set(cell, [...seats, match.seatOf(robot)]);
      }
    }

    return Array.from(cells, (cell, robot) => {
      const { x, y } = this.#middleOf([cell % match.width, Math.floor(cell / match.width)]);
      const seats = seatsOn.get(cell) ?? [];
      const distance = seats.length > 1 ? this.radius * (0.3 + 0.2 * seats.length) : 0;
      const angle = 2 * Math.PI * (seats.indexOf(match.seatOf(robot)) / seats.length - 3 / 8);
      return { x: x + distance * Math.cos(angle), y: y + distance * Math.sin(angle) };
    });
  }

  /** @param {Cell} cell */
  #middleOf([x, y]) {
    return { x: this.origin.x + (x + 0.5) * this.cell, y: this.origin.y + (y + 0.5) * this.cell };
  }

  #drawRobots() {
    const { pen, radius, unit } = this;
    const hasLetters = radius >= MIN_RADIUS_FOR_LETTER;
    pen.font = `600 ${Math.round(radius * 1.15)}px system-ui, sans-serif`;
    for (const [robot, spot] of this.robots.entries()) {
      const beyond = Math.max(-spot.x, -spot.y, spot.x - pen.canvas.width, spot.y - pen.canvas.height);
      if (beyond > radius) {
        continue;
      }
      const seat = this.match.seatOf(robot);
      const colours = this.look.palette.seats[seat];
      pen.globalAlpha = opacityOf(this.look, seat);
      this.#drawDisc(spot, radius + unit, OUTLINE);
      if (hasLetters) {
        this.#drawDisc(spot, radius, "#fff");
        this.#drawDisc(spot, radius * 0.84, colours.ground[0]);
        pen.fillStyle = colours.text;
        pen.fillText(this.match.faultOf(seat) ? "×" : this.match.seats[seat].letter, spot.x, spot.y + radius * 0.06);
      } else {
        this.#drawDisc(spot, radius, colours.ground[0]);
      }
    }
  }

  /**
   * @param {Point} middle
   * @param {number} radius
   * @param {string} colour
   */
  #drawDisc({ x, y }, radius, colour) {
    this.pen.fillStyle = colour;
    this.pen.beginPath();
    this.pen.arc(x, y, radius, 0, 2 * Math.PI);
    this.pen.fill();
  }

  /**
   * A rectangle that has just closed lights up, sends out a ripple, and shows its points.
   * @param {Claim} claim
   * @param {number} progress
   */
  #drawFlash(claim, progress) {
    const { pen, cell, unit } = this;
    const opacity = (1 - progress) * opacityOf(this.look, claim.seat);
    const x = this.origin.x + claim.left * cell;
    const y = this.origin.y + claim.top * cell;
    const width = (claim.right - claim.left + 1) * cell;
    const height = (claim.bottom - claim.top + 1) * cell;

    pen.globalAlpha = 0.7 * opacity ** 3;
    pen.fillStyle = "#fff";
    pen.fillRect(x + cell, y + cell, width - 2 * cell, height - 2 * cell);

    const spread = 14 * unit * progress;
    pen.globalAlpha = opacity;
    pen.strokeStyle = this.look.palette.seats[claim.seat].stroke;
    pen.lineWidth = 3 * unit * opacity;
    pen.strokeRect(x - spread, y - spread, width + 2 * spread, height + 2 * spread);

    const hasRoomForPoints = Math.min(width, height) > 36 * unit;
    if (hasRoomForPoints) {
      pen.globalAlpha = Math.min(1, 3 * opacity);
      this.#drawTag({ x: x + width / 2, y: y + height / 2 - spread }, `+${claim.cells}`, 15 * unit, true);
    }
  }

  /**
   * A dashed line on a pale one, so that it shows on ground of any colour.
   * @param {Cell[]} path
   * @param {number} seat
   */
  #drawPath(path, seat) {
    const { pen, unit } = this;
    pen.beginPath();
    for (const { x, y } of path.map((point) => this.#middleOf(point))) {
      pen.lineTo(x, y);
    }

    pen.globalAlpha = 1;
    pen.strokeStyle = "#fffc";
    pen.lineWidth = 3.5 * unit;
    pen.stroke();
    pen.strokeStyle = this.look.palette.seats[seat].pattern;
    pen.lineWidth = 1.8 * unit;
    pen.setLineDash([5 * unit, 3.5 * unit]);
    pen.stroke();
    pen.setLineDash([]);
  }

  /** @param {Label} label */
  #drawLabel({ text, point, robot = 0 }) {
    const firstRobot = (this.look.focus ?? 0) * this.match.data.rules.robots;
    const { x, y } = point ? this.#middleOf(point) : this.robots[firstRobot + robot];
    this.pen.globalAlpha = 1;
    this.#drawTag({ x, y: y - this.radius - 11 * this.unit }, text, 13 * this.unit);
  }

  /**
   * White words on a dark pill.
   * @param {Point} middle
   * @param {string} text
   * @param {number} size
   * @param {boolean} givesWay Whether it is left out if another is in its place.
   */
  #drawTag({ x, y }, text, size, givesWay = false) {
    const { pen } = this;
    pen.font = `600 ${size}px system-ui, sans-serif`;
    const width = pen.measureText(text).width + 0.8 * size;
    const height = 1.45 * size;
    const box = new DOMRect(Math.max(0, Math.min(x - width / 2, pen.canvas.width - width)), Math.max(0, y - height / 2), width, height);
    const overlaps = (/** @type {DOMRect} */ other) =>
      other.left < box.right && box.left < other.right && other.top < box.bottom && box.top < other.bottom;
    if (givesWay && this.#tags.some(overlaps)) {
      return;
    }
    this.#tags.push(box);
    pen.fillStyle = "#000e";
    pen.beginPath();
    pen.roundRect(box.x, box.y, width, height, size / 3);
    pen.fill();
    pen.fillStyle = "#fff";
    pen.fillText(text, box.x + width / 2, box.y + height / 2);
  }
}

/**
 * The marks that the seat made on seeing this board, which came with its moves for the next round.
 * @param {Match} match
 * @param {number} seat
 * @returns {Shapes | undefined}
 */
function shapesAt(match, seat) {
  const entries = match.seats[seat].shapes;
  return entries[countUntil(entries, match.round + 1, ([round]) => round) - 1]?.[1];
}
