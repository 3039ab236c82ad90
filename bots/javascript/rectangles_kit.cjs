// The JavaScript kit for Rectangles bots. It speaks the protocol and keeps the board up to date.
//
// Pass `run` a function that makes your bot, and give orders to `game.robots` in its `play`. Anything you print goes
// to your log. To debug, save a match and run your bot on the messages that it was sent:
//
//     rectangles play my_bot.js mondrian --replay match.json
//     rectangles replay match.json --messages 0 > seat0.jsonl
//     node inspect my_bot.js seat0.jsonl
"use strict";

const fs = require("node:fs");
const readline = require("node:readline");

/** @typedef {[number, number]} Pos A cell as [x, y]. [0, 0] is the top left. */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Rect All four edges belong to it. */
/** @typedef {{cell?: Pos, line?: [Pos, Pos], rect?: Rect, label?: string}} Mark */
/**
 * @typedef {object} Rules
 * @property {number} width
 * @property {number} height
 * @property {number} robots
 * @property {"rivals" | "any"} collisions
 * @property {number | null} vision
 * @property {number} [wet] Absent if it is 0.
 * @property {number} stall_rounds
 * @property {number} max_rounds
 */
/** @typedef {{you: number, players: number, seed: number, total_ms?: number, rules: Rules, params?: Record<string, number>, marks?: boolean}} Start */
/** @typedef {{round: number, scores: number[], robots: (Pos | null)[][], changes: [number, number, string][], left_ms?: number}} Round */
/**
 * @typedef {object} Bot A new one is made for every match.
 * @property {(game: Game) => void} [place] Round 0: set each robot's `pos`. They start on random cells if you do not.
 * @property {(game: Game) => void} play Every later round: give the robots their orders.
 * @property {(game: Game, ranks: number[]) => void} [end] The match is over.
 */

// Whatever is printed from here on goes to the log and not into the protocol.
const writeReply = process.stdout.write.bind(process.stdout);
process.stdout.write = process.stderr.write.bind(process.stderr);

/**
 * The number of moves between two cells.
 * @param {Pos} a
 * @param {Pos} b
 */
function distance(a, b) {
  return Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]);
}

/**
 * The cells of a rectangle's border, clockwise from the top left.
 * @param {Rect} rect
 */
function border({ left, top, right, bottom }) {
  /** @type {Pos[]} */
  const cells = [];
  for (let x = left; x < right; x++) cells.push([x, top]);
  for (let y = top; y < bottom; y++) cells.push([right, y]);
  for (let x = right; x > left; x--) cells.push([x, bottom]);
  for (let y = bottom; y > top; y--) cells.push([left, y]);
  return cells;
}

/**
 * Turns a BigInt or a typed array, such as a cell in an Int32Array, into what JSON can hold.
 * @param {string} _key
 * @param {unknown} value
 */
function plain(_key, value) {
  if (typeof value === "bigint") return Number(value);
  return ArrayBuffer.isView(value) ? Object.values(value) : value;
}

/** One of your robots. It stays where it is unless you give it an order. */
class Robot {
  /**
   * @param {number} index
   * @param {Pos} pos
   */
  constructor(index, pos) {
    this.index = index;
    this.pos = pos;
    /** @type {"N" | "E" | "S" | "W" | "."} This round's order. */
    this.move = ".";
  }

  /**
   * Orders one step toward a cell.
   * @param {Pos} cell
   */
  walkTo(cell) {
    const [dx, dy] = [cell[0] - this.pos[0], cell[1] - this.pos[1]];
    if (Math.abs(dx) >= Math.abs(dy)) this.move = dx > 0 ? "E" : dx < 0 ? "W" : ".";
    else this.move = dy > 0 ? "S" : "N";
  }
}

/** The game as your bot sees it. */
class Game {
  #state;
  #paint;
  #wantsMarks;
  /** @type {object[]} */
  #marks = [];
  /** @type {Map<string, number>} The first round in which a cell's paint can change. */
  #dryFrom = new Map();

  /** @param {Start} start */
  constructor(start) {
    this.#state = (start.seed ^ (start.seed / 2 ** 32)) >>> 0;
    this.#paint = String.fromCharCode(97 + start.you);
    this.#wantsMarks = start.marks ?? false;
    this.rules = start.rules;
    this.width = start.rules.width;
    this.height = start.rules.height;
    this.seat = start.you;
    /** The parameters from your manifest, if you have one. */
    this.params = start.params ?? {};
    /** The milliseconds for all your replies in `play` together. Infinite if there is no limit. */
    this.totalMs = start.total_ms ?? Infinity;
    /** What was left of that when this round began. You forfeit the match if it runs out. */
    this.leftMs = this.totalMs;
    /** The round to be played. */
    this.round = 0;
    /** @type {number[]} */
    this.scores = Array(start.players).fill(0);
    /** @type {string[][]} board[y][x] is "." if blank, "a" if painted by seat 0, "A" if claimed by seat 0, and so on. */
    this.board = Array.from({ length: this.height }, () => Array(this.width).fill("."));
    this.robots = Array.from({ length: start.rules.robots }, (_, index) => new Robot(index, this.randomCell()));
    /** @type {(Pos | null)[][]} Every robot's cell by seat, or null while it is out of sight. */
    this.teams = [];
  }

  /**
   * A whole number from `min` to `max`. Use this instead of Math.random, and every match can be repeated.
   * @param {number} min
   * @param {number} max
   */
  random(min, max) {
    this.#state = (Math.imul(this.#state, 1664525) + 1013904223) >>> 0;
    return min + Math.floor((this.#state / 2 ** 32) * (max - min + 1));
  }

  /** @returns {Pos} */
  randomCell() {
    return [this.random(0, this.width - 1), this.random(0, this.height - 1)];
  }

  /** The cells of the enemy robots in sight. */
  enemies() {
    return this.teams.flatMap((team, seat) => (seat === this.seat ? [] : team.filter((pos) => pos !== null)));
  }

  /**
   * Whether a cell is on the board and not claimed.
   * @param {Pos} cell
   */
  isFree([x, y]) {
    const letter = this.board[y]?.[x];
    return letter === "." || letter >= "a";
  }

  /**
   * Whether a cell has your paint.
   * @param {Pos} cell
   */
  isMine([x, y]) {
    return this.board[y]?.[x] === this.#paint;
  }

  /**
   * For how many rounds, this one included, the paint on a cell cannot be painted over or blanked.
   * @param {Pos} cell
   */
  wetRounds([x, y]) {
    return Math.max(0, (this.#dryFrom.get(`${x},${y}`) ?? 0) - this.round);
  }

  /**
   * The points for closing a rectangle now, or 0 if it cannot be closed.
   * @param {Rect} rect
   */
  gain(rect) {
    if (!border(rect).every((cell) => this.isFree(cell))) return 0;
    let cells = 0;
    for (let y = rect.top + 1; y < rect.bottom; y++) {
      for (let x = rect.left + 1; x < rect.right; x++) cells += Number(this.isFree([x, y]));
    }
    return cells;
  }

  /**
   * Orders the next step in drawing a rectangle: toward the nearest gap in your paint on its border.
   * @param {Robot} robot
   * @param {Rect} rect
   */
  trace(robot, rect) {
    const gaps = border(rect).filter((cell) => distance(robot.pos, cell) > 0 && !this.isMine(cell));
    gaps.sort((a, b) => distance(robot.pos, a) - distance(robot.pos, b));
    robot.walkTo(gaps[0] ?? robot.pos);
    this.mark({ rect }, robot);
  }

  /**
   * Shows something in the viewer for this round.
   * @param {Mark} mark
   * @param {Robot} [robot]
   */
  mark({ rect, ...rest }, robot) {
    if (!this.#wantsMarks) return;
    const corners = rect && [
      [rect.left, rect.top],
      [rect.right, rect.bottom],
    ];
    this.#marks.push({ ...rest, rect: corners, robot: robot?.index });
  }

  /** @param {Round} message */
  _update(message) {
    this.round = message.round;
    this.leftMs = message.left_ms ?? this.totalMs;
    this.scores = message.scores;
    this.teams = message.robots;
    for (const [x, y, letter] of message.changes) {
      this.board[y][x] = letter;
      if (this.rules.wet) this.#dryFrom.set(`${x},${y}`, letter >= "a" ? this.round + this.rules.wet : 0);
    }
    for (const robot of this.robots) {
      robot.pos = this.teams[this.seat][robot.index] ?? robot.pos;
      robot.move = ".";
    }
  }

  /** @param {object} reply */
  _reply(reply) {
    const marks = this.#marks.length > 0 ? this.#marks.splice(0) : undefined;
    writeReply(JSON.stringify({ ...reply, marks }, plain) + "\n");
  }
}

/** The lines of standard input, or of the file of messages that the command line names. */
function messageLines() {
  const file = process.argv.slice(2).at(-1);
  if (!file?.toLowerCase().endsWith(".jsonl")) return readline.createInterface({ input: process.stdin });
  const data = fs.readFileSync(file);
  // PowerShell's > writes UTF-16.
  return data.toString(data[0] === 0xff ? "utf16le" : "utf8").split("\n");
}

/**
 * Plays match after match until the input ends.
 * @param {() => Bot} newBot
 */
async function run(newBot) {
  /** @type {{bot: Bot, game: Game} | undefined} */
  let match;
  for await (const line of messageLines()) {
    const message = JSON.parse(line.trim() || "{}");
    if (message.type === "start") match = { bot: newBot(), game: new Game(message) };
    if (match === undefined) continue;
    const { bot, game } = match;
    if (message.type === "start") {
      bot.place?.(game);
      game._reply({ place: game.robots.map((robot) => robot.pos) });
    } else if (message.type === "round") {
      game._update(message);
      bot.play(game);
      game._reply({ moves: game.robots.map((robot) => robot.move).join("") });
    } else if (message.type === "end") {
      game.scores = message.scores;
      bot.end?.(game, message.ranks);
    }
  }
}

module.exports = { Game, Robot, border, distance, run };
