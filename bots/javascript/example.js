// Each robot draws the best of a few nearby squares, again and again. The kit's file lists what `game` offers.
"use strict";

const { run } = require("./rectangles_kit.cjs");

/** @import { Game, Rect, Robot } from "./rectangles_kit.cjs" */

class Boxer {
  /** @type {Rect[]} */
  squares = [];

  /** @param {Game} game */
  play(game) {
    for (const robot of game.robots) {
      const square = this.squares[robot.index];
      if (square === undefined || game.gain(square) === 0) {
        const choices = Array.from({ length: 12 }, () => nearbySquare(game, robot));
        this.squares[robot.index] = choices.reduce((best, next) => (game.gain(next) > game.gain(best) ? next : best));
      }
      game.trace(robot, this.squares[robot.index]);
    }
  }
}

/**
 * @param {Game} game
 * @param {Robot} robot
 * @returns {Rect}
 */
function nearbySquare(game, robot) {
  const reach = game.random(3, game.params.side ?? 9) - 1;
  const left = Math.max(0, Math.min(robot.pos[0] + game.random(-12, 4), game.width - 1 - reach));
  const top = Math.max(0, Math.min(robot.pos[1] + game.random(-12, 4), game.height - 1 - reach));
  return { left, top, right: Math.min(left + reach, game.width - 1), bottom: Math.min(top + reach, game.height - 1) };
}

run(() => new Boxer());
