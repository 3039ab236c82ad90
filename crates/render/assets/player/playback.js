// The clock: which round is shown, how fast it moves, and which claims have just been made.

import { countUntil } from "./match.js";

/** @import { Claim, Match } from "./match.js" */

const FLASH_SECONDS = 1.1;
const MAX_FLASHES = 60;
/** Play keeps its own speed for this long before and after a claim. */
const CALM_SECONDS = 0.6;
const PAUSED_RECENT_ROUNDS = 4;

export class Playback {
  /** @param {Match} match */
  constructor(match) {
    this.match = match;
    /** The round, and how far the robots are on their way to the next. */
    this.position = 0;
    this.isPlaying = false;
    /** Rounds a second. */
    this.speed = 20;
    this.skipsQuiet = true;
    /** The furthest round that has been shown. */
    this.watched = 0;
    /** @type {{claim: Claim, progress: number}[]} */
    this.flashes = [];
  }

  get isAtEnd() {
    return this.match.round === this.match.lastRound;
  }

  get isAnimating() {
    return this.isPlaying || this.flashes.length > 0;
  }

  play() {
    if (this.isAtEnd) {
      this.seek(0);
    }
    this.isPlaying = true;
  }

  pause() {
    this.isPlaying = false;
    this.position = this.match.round;
  }

  /** @param {number} round */
  seek(round) {
    this.flashes = [];
    this.#moveTo(Math.floor(round));
  }

  /** @param {number} rounds */
  step(rounds) {
    this.pause();
    if (rounds === 1) {
      this.#moveForwardTo(this.position + 1);
    } else {
      this.seek(this.position + rounds);
    }
  }

  /** @param {number} seconds */
  advance(seconds) {
    for (const flash of this.flashes) {
      flash.progress += seconds / FLASH_SECONDS;
    }
    this.flashes = this.flashes.filter((flash) => flash.progress < 1);
    if (this.isPlaying) {
      this.#moveForwardTo(this.position + seconds * this.speed * this.hurry());
    }
  }

  /**
   * How many times faster than its own speed play runs. This grows with the distance to the nearest event, so that a
   * quiet stretch of any length passes in a few seconds, and play has slowed again when something happens.
   */
  hurry() {
    if (!this.skipsQuiet) {
      return 1;
    }
    const { match } = this;
    const { captions } = match.data;
    const told = countUntil(captions, match.round, ({ round }) => round);
    const lastEvent = Math.max(match.lastClaimRound(), captions[told - 1]?.round ?? 0);
    const nextEvent = Math.min(match.claims[match.claimsMade]?.round ?? Infinity, captions[told]?.round ?? match.lastRound);
    const distance = Math.min(this.position - lastEvent, nextEvent - this.position);
    return Math.max(1, distance / (CALM_SECONDS * this.speed));
  }

  /**
   * Those of a list in order of rounds that have just happened. At the end there are none.
   * @template {{round: number}} T
   * @param {T[]} items
   * @param {number} seconds For how long of play they count as recent.
   */
  recent(items, seconds) {
    const age = this.isPlaying ? Math.max(PAUSED_RECENT_ROUNDS, seconds * this.speed) : PAUSED_RECENT_ROUNDS;
    const countBy = (/** @type {number} */ last) => countUntil(items, last, ({ round }) => round);
    return this.isAtEnd ? [] : items.slice(countBy(this.match.round - age), countBy(this.match.round));
  }

  /** @param {number} position */
  #moveForwardTo(position) {
    const madeBefore = this.match.claimsMade;
    this.#moveTo(position);
    const made = this.match.claims.slice(madeBefore, this.match.claimsMade);
    this.flashes = [...this.flashes, ...made.map((claim) => ({ claim, progress: 0 }))].slice(-MAX_FLASHES);
  }

  /** @param {number} position */
  #moveTo(position) {
    this.position = Math.max(0, Math.min(position, this.match.lastRound));
    this.match.seek(Math.floor(this.position));
    this.watched = Math.max(this.watched, this.match.round);
    this.isPlaying &&= !this.isAtEnd;
  }
}
