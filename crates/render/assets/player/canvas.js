// What the player's canvases share.

/** @import { Palette } from "./match.js" */

/**
 * @typedef {object} Look How a match is drawn.
 * @property {Palette} palette
 * @property {boolean} patterns
 * @property {number | null} focus The seat that stands out, while the others are dimmed.
 */

const DIMMED_OPACITY = 0.28;

/**
 * @param {Look} look
 * @param {number} seat
 */
export function opacityOf(look, seat) {
  return look.focus === null || look.focus === seat ? 1 : DIMMED_OPACITY;
}

/** @param {HTMLCanvasElement} canvas */
export function penOf(canvas) {
  return /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
}

/**
 * Clears a canvas, and gives it as many pixels as it covers.
 * @param {HTMLCanvasElement} canvas
 */
export function clearedPen(canvas) {
  const width = Math.max(1, Math.round(canvas.clientWidth * devicePixelRatio));
  const height = Math.max(1, Math.round(canvas.clientHeight * devicePixelRatio));
  if (canvas.width !== width || canvas.height !== height) {
    canvas.width = width;
    canvas.height = height;
  }
  const pen = penOf(canvas);
  pen.globalAlpha = 1;
  pen.clearRect(0, 0, width, height);
  return pen;
}

/**
 * A square of a seat's hatching, which is the same as in the window.
 * @param {number} seat
 * @param {string} colour
 * @param {number} side
 */
export function patternTile(seat, colour, side) {
  const rising = "M-1 2L2 -1M-1 1L1 -1M0 2L2 0";
  const falling = "M-1 -1L2 2M0 -1L2 1M-1 0L1 2";
  const horizontal = "M0 .5H1";
  const vertical = "M.5 0V1";
  const dot = "M.45 .45h.1v.1h-.1z";
  const bySeat = ["", rising, dot, horizontal, falling, vertical, rising + falling, horizontal + vertical];

  const tile = document.createElement("canvas");
  tile.width = side;
  tile.height = side;
  const pen = penOf(tile);
  pen.scale(side, side);
  pen.strokeStyle = colour;
  pen.lineWidth = 0.15;
  pen.stroke(new Path2D(bySeat[seat % bySeat.length]));
  return tile;
}
