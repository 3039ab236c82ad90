// Draws the cells: claimed ground as blocks of colour between dark lines, and paint as thin strokes.

import { clearedPen, opacityOf, patternTile, penOf } from "./canvas.js";

/** @import { Camera } from "./camera.js" */
/** @import { Look } from "./canvas.js" */
/** @import { Match } from "./match.js" */

/** Smaller cells, or more of them, are drawn as one pixel each and scaled. */
const MIN_DETAILED_CELL = 4;
const MAX_DETAILED_CELLS = 40_000;

/**
 * Claims differ a little in tone, as if at random but always in the same way.
 * @param {number} claim
 */
function toneOf(claim) {
  return Math.imul(claim, 0x9e3779b9) >>> 30;
}

/**
 * A colour as `ImageData` has it.
 * @param {string} colour
 * @param {number} opacity
 */
function pixelOf(colour, opacity) {
  const rgb = parseInt(colour.slice(1), 16);
  return new Uint32Array(Uint8Array.of(rgb >> 16, rgb >> 8, rgb, 255 * opacity).buffer)[0];
}

export class CellLayer {
  /** What the canvas shows, so that it is not drawn again while only robots move. */
  #drawn = "";
  #overview = document.createElement("canvas");
  /** @type {ImageData | undefined} */
  #overviewImage;

  /**
   * @param {Match} match
   * @param {Camera} camera
   * @param {HTMLCanvasElement} canvas
   */
  constructor(match, camera, canvas) {
    this.match = match;
    this.camera = camera;
    this.canvas = canvas;
  }

  /** @param {Look} look */
  draw(look) {
    const { match, camera } = this;
    const { cell, origin } = camera;
    const state = [match.round, cell, origin.x, origin.y, camera.canvas.width, camera.canvas.height];
    const wanted = [...state, look.palette.canvas, look.patterns, look.focus].join();
    if (wanted === this.#drawn) {
      return;
    }
    this.#drawn = wanted;

    const pen = clearedPen(this.canvas);
    const width = Math.round(match.width * cell);
    const height = Math.round(match.height * cell);
    const frame = Math.round(Math.min(this.canvas.width, this.canvas.height) / 140) + 1;
    pen.fillStyle = look.palette.ink;
    pen.fillRect(origin.x - frame, origin.y - frame, width + 2 * frame, height + 2 * frame);
    pen.fillStyle = look.palette.canvas;
    pen.fillRect(origin.x, origin.y, width, height);

    const view = camera.visibleCells();
    if (cell >= MIN_DETAILED_CELL && (view.right - view.left) * (view.bottom - view.top) <= MAX_DETAILED_CELLS) {
      this.#drawInDetail(pen, look);
    } else {
      pen.imageSmoothingEnabled = cell < 2;
      pen.drawImage(this.#pixels(look), origin.x, origin.y, width, height);
    }
  }

  /** @param {Look} look */
  #pixels(look) {
    const { width, height, claims, claimOf, claimsMade, paint } = this.match;
    if (!this.#overviewImage) {
      this.#overview.width = width;
      this.#overview.height = height;
      this.#overviewImage = new ImageData(width, height);
    }

    const { seats } = look.palette;
    const washes = Uint32Array.of(0, ...seats.map(({ wash }, seat) => pixelOf(wash, opacityOf(look, seat))));
    const tones = seats.map(({ ground }, seat) => ground.map((tone) => pixelOf(tone, opacityOf(look, seat))));
    const grounds = new Uint32Array(claimsMade).map((_, claim) => tones[claims[claim].seat][toneOf(claim)]);

    const pixels = new Uint32Array(this.#overviewImage.data.buffer);
    for (let cell = 0; cell < pixels.length; cell++) {
      const claim = claimOf[cell];
      pixels[cell] = claim < claimsMade ? grounds[claim] : washes[paint[cell]];
    }
    penOf(this.#overview).putImageData(this.#overviewImage, 0, 0);
    return this.#overview;
  }

  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Look} look
   */
  #drawInDetail(pen, look) {
    const { match } = this;
    const { cell, origin } = this.camera;
    const view = this.camera.visibleCells();
    const grid = new Grid(pen, match, look, cell, origin);
    for (let y = view.top; y < view.bottom; y++) {
      for (let x = view.left; x < view.right; x++) {
        const index = y * match.width + x;
        const claim = match.claimAt(index);
        if (claim >= 0) {
          const first = x;
          while (x + 1 < view.right && match.claimAt(y * match.width + x + 1) === claim) {
            x++;
          }
          grid.drawGround(claim, first, x, y);
        } else if (match.painterAt(index) >= 0) {
          grid.drawPaint(match.painterAt(index), x, y);
        }
      }
    }
  }
}

/** One drawing of the board in detail, with every edge on a whole pixel. */
class Grid {
  /**
   * @param {CanvasRenderingContext2D} pen
   * @param {Match} match
   * @param {Look} look
   * @param {number} cell
   * @param {{x: number, y: number}} origin
   */
  constructor(pen, match, look, cell, origin) {
    this.pen = pen;
    this.match = match;
    this.look = look;
    this.left = (/** @type {number} */ x) => origin.x + Math.round(x * cell);
    this.top = (/** @type {number} */ y) => origin.y + Math.round(y * cell);
    this.outline = Math.max(1, Math.round(cell / 7));
    this.thickness = Math.max(1, Math.round(cell * 0.3));
    this.margin = Math.floor((cell - this.thickness) / 2);

    const patternSide = Math.max(6, Math.round(cell));
    this.patterns = (look.patterns ? look.palette.seats : []).map(({ pattern }, seat) => {
      const fill = pen.createPattern(patternTile(seat, pattern, patternSide), "repeat");
      fill?.setTransform({ e: origin.x, f: origin.y });
      return fill;
    });
  }

  /**
   * A dot in the middle of the cell, stretched to each neighbour that has the same paint. Wet paint has a wash under it.
   * @param {number} seat
   * @param {number} x
   * @param {number} y
   */
  drawPaint(seat, x, y) {
    const { pen, match, thickness } = this;
    const index = y * match.width + x;
    const dotX = this.left(x) + this.margin;
    const dotY = this.top(y) + this.margin;
    const left = x > 0 && match.painterAt(index - 1) === seat ? this.left(x) : dotX;
    const right = x + 1 < match.width && match.painterAt(index + 1) === seat ? this.left(x + 1) : dotX + thickness;

    pen.globalAlpha = opacityOf(this.look, seat);
    if (match.isWet(index)) {
      pen.fillStyle = this.look.palette.seats[seat].wash;
      pen.fillRect(this.left(x), this.top(y), this.left(x + 1) - this.left(x), this.top(y + 1) - this.top(y));
    }
    pen.fillStyle = this.look.palette.seats[seat].stroke;
    pen.fillRect(left, dotY, right - left, thickness);
    if (y > 0 && match.painterAt(index - match.width) === seat) {
      pen.fillRect(dotX, this.top(y), thickness, this.margin);
    }
    if (y + 1 < match.height && match.painterAt(index + match.width) === seat) {
      pen.fillRect(dotX, dotY + thickness, thickness, this.top(y + 1) - dotY - thickness);
    }
  }

  /**
   * Part of a row that one claim holds.
   * @param {number} claim
   * @param {number} first
   * @param {number} last
   * @param {number} y
   */
  drawGround(claim, first, last, y) {
    const { pen, match, look, outline } = this;
    const { seat } = match.claims[claim];
    const left = this.left(first);
    const right = this.left(last + 1);
    const top = this.top(y);
    const height = this.top(y + 1) - top;

    pen.globalAlpha = opacityOf(look, seat);
    pen.fillStyle = look.palette.seats[seat].ground[toneOf(claim)];
    pen.fillRect(left, top, right - left, height);
    const pattern = this.patterns[seat];
    if (pattern) {
      pen.fillStyle = pattern;
      pen.fillRect(left, top, right - left, height);
    }

    // Claimed cells are never on the outer ring, so they have all their neighbours.
    /** @type {(x: number, y: number) => boolean} */
    const isOutside = (x, y) => match.claimAt(y * match.width + x) !== claim;
    pen.fillStyle = look.palette.ink;
    if (isOutside(first - 1, y)) {
      pen.fillRect(left, top, outline, height);
    }
    if (isOutside(last + 1, y)) {
      pen.fillRect(right - outline, top, outline, height);
    }
    for (const [neighbourRow, lineTop] of [[y - 1, top], [y + 1, top + height - outline]]) {
      for (let x = first; x <= last; x++) {
        const start = x;
        while (x <= last && isOutside(x, neighbourRow)) {
          x++;
        }
        if (x > start) {
          // The line runs on a little, to fill an inner corner.
          const from = Math.max(left, this.left(start) - outline);
          pen.fillRect(from, lineTop, Math.min(right, this.left(x) + outline) - from, outline);
        }
      }
    }
  }
}
