// The cells of a map, as the library sends them, and asking for those that a camera sees.

import { clamp, html } from "../dom.js";
import { fixedSizes, start } from "../games.js";
import { Lane } from "../library/lane.js";
import { LARGEST_PILE } from "../link.js";
import { channels, theme } from "../theme.js";
import { seen } from "./camera.js";

/** @import { Good } from "../games.js" */
/** @import { Camera } from "../link.js" */
/** @import { Frame } from "./canvas.js" */

/** What a bin can hold, by its number in a reply. */
export const MARK = { hot: 0, cold: 1, absent: 2, draw: 3, infinite: 4 };
const MARK_COLOURS = ["paper", "cold", "absent", "draw", "infinite"];

/** While a map moves, it waits so many milliseconds before it asks for more. */
const MOVING = 50;

/** The cells of a window, in bins that are numbered row by row from the bottom left. */
export class Raster {
  static #count = 0;
  number = ++Raster.#count;
  /** The value that has the last colour, or stands at the top of a plot. */
  largest = 0;
  #fitted = "";
  /** @type {{ key: string, canvas: HTMLCanvasElement } | null} */
  #picture = null;

  /**
   * @param {WindowRequest} window
   * @param {MapReport} report
   * @param {Bytes} bytes
   */
  constructor(window, report, bytes) {
    const count = report.columns * report.rows;
    this.window = window;
    this.columns = report.columns;
    this.rows = report.rows;
    this.layers = report.layers;
    this.values = new Int32Array(bytes.buffer, 0, report.layers * count);
    this.marks = bytes.subarray(this.values.byteLength);
    this.cold = binsOf(this.marks, MARK.cold);
  }

  /** Takes the largest value from the bins that `camera` sees, whatever lies around them. @type {(camera: Camera) => void} */
  fit(camera) {
    const { window, columns, rows, values } = this;
    const [[left, right], [bottom, top]] = seen(camera).map((sizes, axis) =>
      sizes.map((size) =>
        clamp(Math.floor((size - [window.x, window.y][axis][0]) / window.step), 0, [columns, rows][axis] - 1),
      ),
    );
    const fitted = String([left, right, bottom, top]);
    if (fitted === this.#fitted) return;
    let largest = 0;
    // With one pile, each layer is a row.
    for (let row = bottom; row < (rows > 1 ? top + 1 : this.layers); row++) {
      for (let bin = row * columns + left; bin <= row * columns + right; bin++)
        if (values[bin] > largest) largest = values[bin];
    }
    [this.#fitted, this.largest] = [fitted, largest];
  }

  /** The middle of a bin, in cells. @type {(bin: number) => Pair} */
  middle(bin) {
    const { x, y, step } = this.window;
    return [x[0] + ((bin % this.columns) + 0.5) * step, y[0] + (Math.floor(bin / this.columns) + 0.5) * step];
  }

  /**
   * A pixel for each bin.
   * @param {boolean} inValues whether they have the colours of their values, where there are any
   * @returns {HTMLCanvasElement}
   */
  picture(inValues) {
    const key = `${theme()} ${inValues && this.largest}`;
    if (this.#picture?.key === key) return this.#picture.canvas;
    const [inks, shades] = [MARK_COLOURS.map(channels), start.shades].map((all) => Int32Array.from(all, pixel));
    const { values, marks } = this;
    const scale = (shades.length - 1) / Math.max(this.largest, 1);
    const bright = pixel([255, 255, 255]);
    const picture = pixels(this.columns, this.rows, (bin) => {
      const value = inValues ? values[bin] : -1;
      if (value > 0) return shades[Math.min(value * scale + 0.5, shades.length - 1) | 0];
      return value === 0 ? bright : inks[marks[bin]];
    });
    this.#picture = { key, canvas: picture };
    return picture;
  }
}

/** The bins that hold `mark`. @type {(marks: Uint8Array, mark: number) => number[]} */
export function binsOf(marks, mark) {
  const bins = [];
  for (let bin = marks.indexOf(mark); bin >= 0; bin = marks.indexOf(mark, bin + 1)) bins.push(bin);
  return bins;
}

/** The four bytes of a pixel with this red, green and blue, as one number. @type {(colour: number[]) => number} */
export const pixel = (colour) => new Int32Array(Uint8Array.of(...colour, 255).buffer)[0];

/**
 * A picture with a `pixel` for each bin, which is clear where that is 0.
 * @param {number} columns
 * @param {number} rows
 * @param {(bin: number) => number} pixelOf
 * @returns {HTMLCanvasElement}
 */
export function pixels(columns, rows, pixelOf) {
  const image = new ImageData(columns, rows);
  const all = new Int32Array(image.data.buffer);
  for (let row = 0, bin = 0; row < rows; row++) {
    for (let at = columns * (rows - 1 - row), end = at + columns; at < end; at++) all[at] = pixelOf(bin++);
  }
  const canvas = html("canvas", { width: columns, height: rows });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

/**
 * The window that `frame` shows of a game, in bins of about a pixel, with a `margin` that is a share
 * of its width.
 * @type {(frame: Frame, about: About, margin: number) => WindowRequest}
 */
export function windowOf(frame, about, margin) {
  const step = 2 ** Math.max(0, Math.ceil(Math.log2((about.kind === "line" ? 1.5 : 0.7) / frame.scale)));
  const more = Math.floor(margin * frame.camera.span);
  /** @type {(sizes: Pair) => Pair} */
  const widened = ([first, last]) => [
    Math.max(0, Math.floor((first - more) / step) * step),
    Math.min(LARGEST_PILE, Math.ceil((last + more + 1) / step) * step - 1),
  ];
  const [x, y] = seen(frame.camera).map(widened);
  return { x, y: about.kind === "line" ? [0, 0] : y, step, fix: fixedSizes(about) };
}

/** Keeps the raster of one game in step with a frame. */
export class Cells {
  lane = new Lane("This game reaches less far: press ⌂, or ask for smaller piles.");
  /** The newest raster, after any older one of the same game that still fills gaps around it. @type {Raster[]} */
  rasters = [];
  /** What the rasters show, and what they should. */
  #subject = "";
  #wanted = "";
  /** @type {WindowRequest | null} */
  #asked = null;
  /** The window that the library would not give, which is not asked for again. */
  #refused = "";

  /** @param {() => void} arrived */
  constructor(arrived) {
    this.arrived = arrived;
  }

  /**
   * @param {Good} good
   * @param {Frame} frame
   * @param {boolean} values whether they are wanted
   * @returns {void}
   */
  follow({ request, about }, frame, values) {
    const needed = windowOf(frame, about, 0);
    const subject = JSON.stringify([request, needed.fix, values]);
    const asked = this.#wanted === subject ? this.#asked : null;
    /** @type {(outer: Pair, inner: Pair) => boolean} */
    const holds = (outer, inner) => outer[0] <= inner[0] && inner[1] <= outer[1] && outer[1] <= 2 * inner[1];
    const suits = asked?.step === needed.step && holds(asked.x, needed.x) && holds(asked.y, needed.y);
    if (asked && (this.#refused ? this.#refused === JSON.stringify(needed) : suits)) return;
    // A first picture comes as soon as it can. So does any of a game that is slow on small boards.
    const window = asked && !this.#refused && about.shown >= 63 ? windowOf(frame, about, 0.1) : needed;
    [this.#wanted, this.#asked, this.#refused] = [subject, window, ""];
    const done = (/** @type {Reply<MapReport>} */ reply) => {
      const older = this.isStale ? [] : this.rasters.slice(-1);
      if (reply.error?.is_limit && this.isStale) this.rasters = [];
      if (reply.error) this.#refused = JSON.stringify(needed);
      else [this.rasters, this.#subject] = [[...older, new Raster(window, reply.report, reply.bytes)], subject];
      this.arrived();
    };
    this.lane.cancel();
    this.lane.want("map", { game: request, window, values }, done, asked ? MOVING : 0);
  }

  /** Whether the rasters are still those of another game, or of another slice. @returns {boolean} */
  get isStale() {
    return this.#subject !== this.#wanted;
  }

  /** @returns {void} */
  leave() {
    this.lane.cancel();
    this.#asked = null;
  }
}
