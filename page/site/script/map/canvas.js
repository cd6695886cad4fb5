// A canvas that is as sharp as the screen, and the axes and marks that several pictures share.

import { grouped, html } from "../dom.js";
import { colour } from "../theme.js";

/** @import { Camera } from "../link.js" */
/** @typedef {CanvasRenderingContext2D} Pen */

const MARGINS = { left: 38, right: 8, top: 8, bottom: 38 };

export const FONT = 'system-ui, -apple-system, "Segoe UI", sans-serif';
export const MATH_FONT = '"STIX Two Text", "Cambria Math", Georgia, "DejaVu Serif", serif';

export class Surface {
  element = html("canvas");
  /** In CSS pixels. They are 0 until it is on the page. */
  width = 0;
  height = 0;
  #isDue = false;

  /**
   * @param {(pen: Pen) => void} paint
   * @param {() => void} [resized]
   */
  constructor(paint, resized = () => {}) {
    this.paint = paint;
    new ResizeObserver(([{ contentRect }]) => {
      if (contentRect.width === 0) return;
      [this.width, this.height] = [contentRect.width, contentRect.height];
      resized();
      this.#draw();
    }).observe(this.element);
  }

  /** Paints it before the screen is next refreshed. @returns {void} */
  redraw() {
    if (!this.#isDue) requestAnimationFrame(() => this.#draw());
    this.#isDue = true;
  }

  /** @returns {void} */
  #draw() {
    this.#isDue = false;
    const pen = this.element.getContext("2d");
    if (!pen || this.width === 0) return;
    // Setting the size also clears the canvas and the pen.
    this.element.width = Math.round(this.width * devicePixelRatio);
    this.element.height = Math.round(this.height * devicePixelRatio);
    pen.scale(this.element.width / this.width, this.element.height / this.height);
    [pen.textAlign, pen.textBaseline, pen.lineJoin] = ["center", "middle", "round"];
    this.paint(pen);
  }
}

/** Where the cells that a camera sees lie on a surface. The second pile runs upwards. */
export class Frame {
  /**
   * @param {{ width: number, height: number }} surface
   * @param {Camera} camera
   */
  constructor(surface, camera) {
    this.camera = camera;
    this.left = MARGINS.left;
    this.top = MARGINS.top;
    this.right = surface.width - MARGINS.right;
    this.bottom = surface.height - MARGINS.bottom;
    this.width = this.right - this.left;
    this.height = this.bottom - this.top;
    /** The pixels of one cell. */
    this.scale = this.width / camera.span;
  }

  /** @type {(x: number) => number} */
  across = (x) => this.left + (x - this.camera.x) * this.scale;
  /** @type {(y: number) => number} */
  up = (y) => this.bottom - (y - this.camera.y) * this.scale;
  /** The centre of a cell. @type {(cell: Pair) => Pair} */
  centre = ([x, y]) => [this.across(x + 0.5), this.up(y + 0.5)];

  /** The place in cells of a point of the surface. @type {(point: Pair) => Pair} */
  place = ([x, y]) => [this.camera.x + (x - this.left) / this.scale, this.camera.y + (this.bottom - y) / this.scale];

  /**
   * Does `paint` inside the frame alone.
   * @param {Pen} pen
   * @param {() => void} paint
   * @returns {void}
   */
  inside(pen, paint) {
    pen.save();
    pen.beginPath();
    pen.rect(this.left, this.top, this.width, this.height);
    pen.clip();
    paint();
    pen.restore();
  }
}

/**
 * Round whole numbers from `first` to `last`, at least `apart` from each other.
 * @type {(first: number, last: number, apart: number) => number[]}
 */
export function ticks(first, last, apart) {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(apart)));
  const step = power * ([1, 2, 5].find((digit) => digit * power >= apart) ?? 10);
  const all = [];
  for (let tick = Math.max(0, Math.ceil(first / step)) * step; tick <= last; tick += step) all.push(tick);
  return all;
}

/**
 * Draws the frame, with the sizes of the first pile below it and the names of the axes.
 * @param {Pen} pen
 * @param {Frame} frame
 * @param {string[]} names
 * @param {[number, number][]} [heights] each number of the second axis with its height, unless that is a pile's
 * @returns {void}
 */
export function axes(pen, frame, names, heights) {
  const { x, y, span } = frame.camera;
  [pen.font, pen.fillStyle, pen.strokeStyle, pen.lineWidth] = [
    `11px ${FONT}`,
    colour("muted"),
    colour("line-strong"),
    1,
  ];
  pen.strokeRect(frame.left - 0.5, frame.top - 0.5, frame.width + 1, frame.height + 1);
  const room = (/** @type {number} */ last) => pen.measureText(grouped(Math.ceil(last))).width + 18;
  for (const tick of ticks(x - 0.5, x + span - 0.5, room(x + span) / frame.scale)) {
    const [at, half] = [frame.across(tick + 0.5), pen.measureText(grouped(tick)).width / 2];
    pen.fillRect(at - 0.5, frame.bottom, 1, 4);
    if (at + half <= frame.right + MARGINS.right) pen.fillText(grouped(tick), at, frame.bottom + 12);
  }
  const top = y + frame.height / frame.scale;
  const own = ticks(y - 0.5, top - 0.5, room(top) / frame.scale);
  const marks = heights ?? own.map((tick) => [tick, frame.up(tick + 0.5)]);
  // Long numbers stand along the axis, so that the frame stays where it is at any zoom.
  const isTurned = marks.some(([tick]) => tick > 999);
  for (const [tick, at] of marks) {
    pen.fillRect(frame.left - 4, at - 0.5, 4, 1);
    pen.save();
    pen.translate(frame.left - (isTurned ? 12 : 6), at);
    if (isTurned) pen.rotate(-Math.PI / 2);
    else pen.textAlign = "right";
    if (!isTurned || at > pen.measureText(grouped(tick)).width / 2) pen.fillText(grouped(tick), 0, 0);
    pen.restore();
  }
  [pen.font, pen.fillStyle] = [`italic 14px ${MATH_FONT}`, colour("ink")];
  pen.fillText(names[0], frame.left + frame.width / 2, frame.bottom + 27, frame.width);
  pen.save();
  pen.translate(7, frame.top + frame.height / 2);
  if ((names[1] ?? "").length > 1) pen.rotate(-Math.PI / 2);
  pen.fillText(names[1] ?? "", 0, 0, frame.height);
  pen.restore();
}

/**
 * Strokes the current path in `ink`, on a rim of paper that sets it off from any cells.
 * @type {(pen: Pen, ink: string, width: number) => void}
 */
export function strokeClearly(pen, ink, width) {
  [pen.strokeStyle, pen.lineWidth] = [colour("paper"), width + 2];
  pen.stroke();
  [pen.strokeStyle, pen.lineWidth] = [colour(ink), width];
  pen.stroke();
}

/**
 * The outlines of the marks that tell sets apart without colour, in a square from −1 to 1.
 */
export const SHAPES = [
  "M1 0A1 1 0 1 0-1 0A1 1 0 1 0 1 0",
  "M-.85-.85H.85V.85H-.85Z",
  "M0-1L1 .85H-1Z",
  "M0-1.1L1.1 0L0 1.1L-1.1 0Z",
  "M-.35-1H.35V-.35H1V.35H.35V1H-.35V.35H-1V-.35H-.35Z",
  "M0 1L1-.85H-1Z",
];
const PATHS = SHAPES.map((outline) => new Path2D(outline));

/**
 * The marks of set `number`, as one path.
 * @param {number} number
 * @param {Pair[]} points
 * @param {number} radius
 * @returns {Path2D}
 */
export function shapes(number, points, radius) {
  const path = new Path2D();
  for (const [e, f] of points) path.addPath(PATHS[number % PATHS.length], { a: radius, d: radius, e, f });
  return path;
}

/** The name of the colour of set `number`. @type {(number: number) => string} */
export const series = (number) => `series-${number % SHAPES.length}`;
