// A match as the referee described it, and its state at any round. No rule of the game is applied here.

/** @typedef {[number, number]} Cell A column and a row. */

/** @typedef {{text: string, point?: Cell, robot?: number}} Label */
/** @typedef {{paths: Cell[][], labels: Label[]}} Shapes A bot's marks, as `shapes.rs` describes them. */

/**
 * @typedef {object} SeatLog A seat's `diary`, as in a replay file but for its marks.
 * @property {number} [marks_cut]
 * @property {{round: number, robot: number, stage: string}[]} [stages]
 * @property {[number, string][]} [log]
 * @property {number} [log_cut]
 * @property {number[]} [thinking_us]
 */

/**
 * @typedef {object} Seat
 * @property {string} name
 * @property {string} letter
 * @property {number} rank At the end.
 * @property {{kind: string, round: number, message: string | null} | null} fault
 * @property {SeatLog | null} log
 * @property {[number, Shapes][]} shapes Each entry holds from its round until the next.
 */

/** @typedef {{ground: string[], wash: string, stroke: string, pattern: string, text: string}} SeatColours */
/** @typedef {{canvas: string, ink: string, seats: SeatColours[]}} Palette */

/**
 * @typedef {object} MatchData `pages/match_data.rs` writes it, and describes `steps` and `claims`.
 * @property {{width: number, height: number, robots: number, wet?: number, stall_rounds: number, max_rounds: number}} rules
 * @property {string} setting
 * @property {number} rounds
 * @property {string | null} end Why it ended, in words.
 * @property {Seat[]} seats
 * @property {number[]} places
 * @property {string} steps
 * @property {string} claims
 * @property {{light: Palette, dark: Palette}} palettes
 * @property {(Moment & {seat: number, shapes: Shapes})[]} cuts Rectangles that were nearly closed and then broken.
 * @property {Moment[]} captions
 * @property {Moment[]} turning_points
 */

/** @typedef {{round: number, text: string}} Moment */

/**
 * @typedef {object} Claim
 * @property {number} round
 * @property {number} seat
 * @property {number} left
 * @property {number} top
 * @property {number} right
 * @property {number} bottom
 * @property {number} cells
 * @property {number} score The seat's, after it.
 */

const MOVE_BITS = 3;
const MOVE_MASK = 7;
const PAINTS = 0;
const BLANKS = 1;
const MIN_STEPS_BETWEEN_KEY_FRAMES = 100_000;

/**
 * How many items of a list, which is in order of rounds, have happened by a round.
 * @template T
 * @param {T[]} items
 * @param {number} round
 * @param {(item: T) => number} roundOf
 */
export function countUntil(items, round, roundOf) {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (roundOf(items[middle]) <= round) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

/** @param {string} base64 */
async function inflate(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) {
    bytes[index] = text.charCodeAt(index);
  }
  const stream = new ReadableStream({
    start(controller) {
      controller.enqueue(bytes);
      controller.close();
    },
  });
  return new Response(stream.pipeThrough(new DecompressionStream("deflate"))).arrayBuffer();
}

/**
 * A claimed cell never changes again, so claims are one fixed layer, of which a round shows the first so many. Only
 * the paint under it and the robots are played forward, from the nearest key frame. Key frames are about a board's
 * worth of steps apart, so they take no more memory than the steps do.
 */
export class Match {
  /** @param {MatchData} data */
  static async load(data) {
    const [steps, claims] = await Promise.all([inflate(data.steps), inflate(data.claims)]);
    return new Match(data, new Uint8Array(steps), new Uint32Array(claims));
  }

  /**
   * @param {MatchData} data
   * @param {Uint8Array} steps
   * @param {Uint32Array} claimWords
   */
  constructor(data, steps, claimWords) {
    this.data = data;
    this.seats = data.seats;
    this.width = data.rules.width;
    this.height = data.rules.height;
    this.lastRound = data.rounds;
    this.steps = steps;
    /** By move: north, east, south, west and stay. */
    this.offsets = Int32Array.of(-this.width, 1, this.width, -1, 0);

    const cells = this.width * this.height;
    /** @type {Claim[]} */
    this.claims = [];
    /** @type {Claim[][]} */
    this.claimsBySeat = this.seats.map(() => []);
    /** By cell: the index of the claim that takes it in the end, or a larger number than any. */
    this.claimOf = new Int32Array(cells).fill(2 ** 30);
    this.#readClaims(claimWords);

    this.round = -1;
    /** How many claims have been made by this round. */
    this.claimsMade = 0;
    /** By cell: 0, or a seat plus 1. */
    this.paint = new Uint8Array(cells);
    this.wetRounds = data.rules.wet ?? 0;
    /** By cell: the round in which its paint was laid. It is empty if paint is never wet. */
    this.laidIn = new Int32Array(this.wetRounds > 0 ? cells : 0);
    /** Each robot's cell, by seat and then by number. */
    this.robots = Int32Array.from(data.places);

    this.keyFrameGap = Math.ceil(Math.max(cells, MIN_STEPS_BETWEEN_KEY_FRAMES) / this.robots.length);
    /** @type {{paint: Uint8Array, laidIn: Int32Array, robots: Int32Array}[]} */
    this.keyFrames = [];
    for (let round = 0; round <= this.lastRound; round += this.keyFrameGap) {
      this.#playUntil(round);
      this.keyFrames.push({ paint: this.paint.slice(), laidIn: this.laidIn.slice(), robots: this.robots.slice() });
    }
    this.seek(0);
  }

  /** @param {number} round */
  seek(round) {
    const keyFrame = Math.floor(round / this.keyFrameGap);
    if (round < this.round || this.round < keyFrame * this.keyFrameGap) {
      this.paint.set(this.keyFrames[keyFrame].paint);
      this.laidIn.set(this.keyFrames[keyFrame].laidIn);
      this.robots.set(this.keyFrames[keyFrame].robots);
      this.round = keyFrame * this.keyFrameGap;
    }
    this.#playUntil(round);
    this.claimsMade = countUntil(this.claims, round, (claim) => claim.round);
  }

  /** Where the robots stand after the next round. */
  nextRobots() {
    if (this.round === this.lastRound) {
      return this.robots;
    }
    const first = (this.round + 1) * this.robots.length;
    return this.robots.map((cell, robot) => cell + this.offsets[this.steps[first + robot] & MOVE_MASK]);
  }

  /** @param {number} robot */
  seatOf(robot) {
    return Math.floor(robot / this.data.rules.robots);
  }

  /**
   * The index of the claim that holds a cell now, or -1.
   * @param {number} cell
   */
  claimAt(cell) {
    return this.claimOf[cell] < this.claimsMade ? this.claimOf[cell] : -1;
  }

  /**
   * The seat whose paint shows on a cell, or -1.
   * @param {number} cell
   */
  painterAt(cell) {
    return this.claimOf[cell] < this.claimsMade ? -1 : this.paint[cell] - 1;
  }

  /**
   * Whether a painted cell is safe in the next round.
   * @param {number} cell
   */
  isWet(cell) {
    return this.wetRounds > 0 && this.laidIn[cell] + this.wetRounds > this.round;
  }

  /**
   * @param {number} seat
   * @param {number} round
   */
  scoreAt(seat, round) {
    const claims = this.claimsBySeat[seat];
    return claims[countUntil(claims, round, (claim) => claim.round) - 1]?.score ?? 0;
  }

  /**
   * A seat's fault, once it has happened.
   * @param {number} seat
   */
  faultOf(seat) {
    const { fault } = this.seats[seat];
    return fault && Math.min(fault.round, this.lastRound) <= this.round ? fault : null;
  }

  lastClaimRound() {
    return this.claims[this.claimsMade - 1]?.round ?? 0;
  }

  /** The rows of the board, as `rectangles replay --json` has them. */
  letters() {
    /** @param {number} cell */
    const letter = (cell) => {
      const owner = this.seats[this.claims[this.claimAt(cell)]?.seat];
      return owner?.letter ?? this.seats[this.painterAt(cell)]?.letter.toLowerCase() ?? ".";
    };
    /** @param {number} y */
    const row = (y) => Array.from({ length: this.width }, (_, x) => letter(y * this.width + x)).join("");
    return Array.from({ length: this.height }, (_, y) => row(y));
  }

  /** @param {Uint32Array} words */
  #readClaims(words) {
    let next = 0;
    while (next < words.length) {
      const [round, seat, left, top, right, bottom, runs] = words.subarray(next, (next += 7));
      let cells = 0;
      for (let run = 0; run < runs; run++) {
        const start = words[next++];
        const length = words[next++];
        this.claimOf.fill(this.claims.length, start, start + length);
        cells += length;
      }

      const score = cells + (this.claimsBySeat[seat].at(-1)?.score ?? 0);
      const claim = { round, seat, left, top, right, bottom, cells, score };
      this.claims.push(claim);
      this.claimsBySeat[seat].push(claim);
    }
  }

  /** @param {number} last */
  #playUntil(last) {
    const { steps, offsets, robots, paint, laidIn, wetRounds } = this;
    const teamSize = this.data.rules.robots;
    let next = (this.round + 1) * robots.length;
    for (; this.round < last; this.round++) {
      for (let robot = 0; robot < robots.length; robot++) {
        const step = steps[next++];
        const cell = (robots[robot] += offsets[step & MOVE_MASK]);
        const effect = step >> MOVE_BITS;
        if (effect === PAINTS) {
          const painter = 1 + Math.floor(robot / teamSize);
          if (wetRounds > 0 && paint[cell] !== painter) {
            laidIn[cell] = this.round + 1;
          }
          paint[cell] = painter;
        } else if (effect === BLANKS) {
          paint[cell] = 0;
        }
      }
    }
  }
}
