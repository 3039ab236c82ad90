// Which part of the board is in view, and the mouse and touch gestures that change it.

/** Around the whole board, as a share of the view's shorter side. */
const MARGIN = 0.035;
const MIN_CELLS_IN_VIEW = 6;

/** Lengths on the screen are in the canvas's own pixels. */
export class Camera {
  /**
   * @param {HTMLCanvasElement} canvas
   * @param {number} columns
   * @param {number} rows
   */
  constructor(canvas, columns, rows) {
    this.canvas = canvas;
    this.columns = columns;
    this.rows = rows;
    /** 1 shows the whole board. */
    this.zoom = 1;
    /** The point of the board, in cells, that is in the middle of the view. */
    this.centre = { x: columns / 2, y: rows / 2 };
  }

  /** The side of a cell. */
  get cell() {
    const { width, height } = this.canvas;
    const margins = 2 * MARGIN * Math.min(width, height);
    const exact = this.zoom * Math.min((width - margins) / this.columns, (height - margins) / this.rows);
    // Whole pixels keep all strokes equally thick.
    return exact >= 8 ? Math.floor(exact) : exact;
  }

  /** Where the board's top left corner is. */
  get origin() {
    const { cell, canvas, centre } = this;
    return { x: Math.round(canvas.width / 2 - centre.x * cell), y: Math.round(canvas.height / 2 - centre.y * cell) };
  }

  /** The cells in view, without `right` and `bottom`. */
  visibleCells() {
    const { cell, origin, canvas } = this;
    return {
      left: Math.max(0, Math.floor(-origin.x / cell)),
      top: Math.max(0, Math.floor(-origin.y / cell)),
      right: Math.min(this.columns, Math.ceil((canvas.width - origin.x) / cell)),
      bottom: Math.min(this.rows, Math.ceil((canvas.height - origin.y) / cell)),
    };
  }

  fit() {
    this.zoomBy(0);
  }

  /**
   * @param {number} factor
   * @param {number} x The point that stays where it is, measured from the middle of the view.
   * @param {number} y
   */
  zoomBy(factor, x = 0, y = 0) {
    const maxZoom = Math.max(2, Math.max(this.columns, this.rows) / MIN_CELLS_IN_VIEW);
    const oldCell = this.cell;
    this.zoom = Math.max(1, Math.min(this.zoom * factor, maxZoom));
    const growth = this.cell / oldCell;
    this.panBy(x * (1 - growth), y * (1 - growth));
  }

  /**
   * @param {number} dx
   * @param {number} dy
   */
  panBy(dx, dy) {
    const { cell, centre, zoom } = this;
    /** @type {(wanted: number, length: number) => number} */
    const onBoard = (wanted, length) => {
      const halfView = length / zoom / 2;
      return Math.max(halfView, Math.min(wanted, length - halfView));
    };
    this.centre = { x: onBoard(centre.x - dx / cell, this.columns), y: onBoard(centre.y - dy / cell, this.rows) };
  }
}

/**
 * Dragging pans; the wheel, a pinch and a double click zoom.
 * @param {Camera} camera
 * @param {boolean} ownsWheel Whether the wheel zooms even at first, when it might be meant to scroll the page.
 * @param {() => void} changed
 */
export function followGestures(camera, ownsWheel, changed) {
  const { canvas } = camera;
  /** @type {Map<number, {x: number, y: number}>} */
  const pointers = new Map();

  /** @param {MouseEvent} event */
  const fromMiddle = (event) => {
    const box = canvas.getBoundingClientRect();
    const x = event.clientX - box.left - box.width / 2;
    const y = event.clientY - box.top - box.height / 2;
    return { x: x * devicePixelRatio, y: y * devicePixelRatio };
  };
  const grip = () => {
    const [a, b = a] = pointers.values();
    return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: Math.hypot(a.x - b.x, a.y - b.y) || 1 };
  };

  canvas.addEventListener("pointerdown", (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, fromMiddle(event));
  });
  canvas.addEventListener("pointerup", (event) => pointers.delete(event.pointerId));
  canvas.addEventListener("pointercancel", (event) => pointers.delete(event.pointerId));
  canvas.addEventListener("pointermove", (event) => {
    if (!pointers.has(event.pointerId)) {
      return;
    }
    const before = grip();
    pointers.set(event.pointerId, fromMiddle(event));
    const after = grip();
    camera.zoomBy(after.spread / before.spread, before.x, before.y);
    camera.panBy(after.x - before.x, after.y - before.y);
    changed();
  });

  canvas.addEventListener("dblclick", (event) => {
    const { x, y } = fromMiddle(event);
    camera.zoomBy(camera.zoom > 1 ? 0 : 3, x, y);
    changed();
  });
  canvas.addEventListener("wheel", (event) => {
    if (!ownsWheel && !event.ctrlKey && camera.zoom === 1) {
      return;
    }
    event.preventDefault();
    const { x, y } = fromMiddle(event);
    camera.zoomBy(Math.exp(-event.deltaY / 400), x, y);
    changed();
  });
}
