// The slider under the board. Its length does not give the end away, and scrolling past it on a phone does not move it.

import { part } from "./panels.js";

/** @import { Match } from "./match.js" */

/** A finger that has moved this far sideways is dragging. */
const DRAG_PIXELS = 8;

export class Timeline {
  /** The round at its right end. */
  length = 1;
  /** @type {{x: number, isDragging: boolean} | null} */
  #press = null;

  /**
   * @param {ParentNode} root
   * @param {Match} match
   * @param {(round: number) => void} seek
   */
  constructor(root, match, seek) {
    this.match = match;
    this.input = /** @type {HTMLInputElement} */ (part(root, "timeline"));
    this.input.addEventListener("input", () => seek(this.input.valueAsNumber));

    const track = part(root, "track");
    /** @param {PointerEvent} event */
    const seekTo = ({ clientX }) => {
      const { left, width } = part(root, "claims").getBoundingClientRect();
      seek(Math.round(this.length * Math.min(1, (clientX - left) / width)));
    };
    track.addEventListener("pointerdown", (event) => {
      track.setPointerCapture(event.pointerId);
      this.#press = { x: event.clientX, isDragging: event.pointerType === "mouse" };
      if (this.#press.isDragging) {
        seekTo(event);
      }
    });
    track.addEventListener("pointermove", (event) => {
      if (this.#press && (this.#press.isDragging ||= Math.abs(event.clientX - this.#press.x) > DRAG_PIXELS)) {
        seekTo(event);
      }
    });
    track.addEventListener("pointerup", (event) => {
      if (this.#press) {
        this.#press = null;
        seekTo(event);
      }
    });
    // The browser has taken the touch for scrolling.
    track.addEventListener("pointercancel", () => (this.#press = null));
  }

  /**
   * Until the end is known, it doubles whenever play reaches its right end.
   * @param {number} known
   */
  update(known) {
    const { lastRound, round, data } = this.match;
    if (!this.#press) {
      let guess = data.rules.stall_rounds;
      while (guess <= known) {
        guess *= 2;
      }
      this.length = Math.max(1, known === lastRound ? lastRound : Math.min(guess, data.rules.max_rounds));
    }
    this.input.max = String(this.length);
    this.input.valueAsNumber = round;
    this.input.style.setProperty("--played", `${(100 * round) / this.length}%`);
  }
}
