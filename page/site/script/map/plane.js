// Painting the map of two piles: cells, numbers, rays, and the moves of the cell that is pointed at.

import { channels, colour } from "../theme.js";
import { FONT, MATH_FONT, axes, series, shapes, strokeClearly } from "./canvas.js";
import { MARK, binsOf, pixel, pixels } from "./raster.js";

/** @import { Frame, Pen } from "./canvas.js" */
/** @import { Raster } from "./raster.js" */
/** @import { Pointing } from "./pointing.js" */

/**
 * What a map shows of one game.
 * @typedef {object} Sheet
 * @property {About} about
 * @property {Raster[]} rasters
 * @property {Law | null} law
 * @property {Pointing | null} pointing
 * @property {boolean} inValues
 */

/** More marks than this are too dense to enlarge. */
const MOST_ENLARGED = 12_000;
/** More arrows than this would hide the map. */
const MOST_ARROWS = 8;
/** On the colours of values, which are the same in both themes. */
const [BRIGHT, DARK] = ["#fff", "#101214"];

/** @type {(frame: Frame, raster: Raster, bin: number) => Pair} */
function pointOf(frame, raster, bin) {
  const [x, y] = raster.middle(bin);
  return [frame.across(x), frame.up(y)];
}

/**
 * Lays a picture with a pixel for each bin of `window` on the frame.
 * @type {(pen: Pen, frame: Frame, window: WindowRequest, picture: HTMLCanvasElement) => void}
 */
function lay(pen, frame, { x, y, step }, picture) {
  const side = step * frame.scale;
  // A picture from a far wider view would be one blur.
  if (side > 2 * frame.width) return;
  pen.imageSmoothingEnabled = side * devicePixelRatio < 1.5;
  const height = picture.height * side;
  pen.drawImage(picture, frame.across(x[0]), frame.up(y[0]) - height, picture.width * side, height);
}

/** @type {(pen: Pen, frame: Frame, ink: string) => void} */
function grid(pen, frame, ink) {
  const { x, y, span } = frame.camera;
  pen.fillStyle = ink;
  for (let i = 0; i <= span + 1; i++) {
    pen.fillRect(frame.across(Math.floor(x) + i) - 0.5, frame.top, 1, frame.height);
    pen.fillRect(frame.left, frame.up(Math.floor(y) + i) - 0.5, frame.width, 1);
  }
}

/** @type {(pen: Pen, frame: Frame, raster: Raster, inValues: boolean) => void} */
function coldMarks(pen, frame, raster, inValues) {
  const side = raster.window.step * frame.scale;
  const isSparse = raster.cold.length <= MOST_ENLARGED && raster.cold.length < raster.marks.length / 16;
  if (side < 4 && !isSparse) return;
  const size = side < 4 ? Math.max(side, inValues ? 2 : 2.6) : side;
  pen.fillStyle = inValues ? BRIGHT : colour("cold");
  for (const bin of raster.cold) {
    const [x, y] = pointOf(frame, raster, bin);
    pen.fillRect(x - size / 2, y - size / 2, size, size);
  }
}

/** @type {(pen: Pen, frame: Frame, raster: Raster, inValues: boolean) => void} */
function numbers(pen, frame, raster, inValues) {
  const size = Math.min(15, frame.scale * 0.5, (frame.scale - 3) / (0.62 * String(raster.largest).length));
  if (raster.window.step > 1 || size < 8) return;
  pen.font = `${size}px ${FONT}`;
  raster.marks.forEach((mark, bin) => {
    const value = raster.values[bin] ?? -1;
    const text = value >= 0 ? String(value) : mark === MARK.draw ? "D" : mark === MARK.infinite ? "∞" : "";
    if (inValues && value >= 0) pen.fillStyle = value === 0 || value > 0.6 * raster.largest ? DARK : BRIGHT;
    else pen.fillStyle = colour(mark === MARK.cold ? "paper" : mark === MARK.hot ? "muted" : "ink");
    pen.fillText(text, ...pointOf(frame, raster, bin));
  });
}

/**
 * @param {Pen} pen
 * @param {Frame} frame
 * @param {Ray[]} rays
 * @param {string} ink
 * @param {Pair[]} labelled where labels stand already
 * @returns {void}
 */
function drawRays(pen, frame, rays, ink, labelled) {
  const { x, y, span } = frame.camera;
  for (const { slope, label: name, is_estimated } of rays) {
    const label = `slope ${name}`;
    // Sizes are measured from the centre of the cell (0, 0).
    const first = Math.max(0, x - 0.5, slope > 0 ? (y - 0.5) / slope : 0);
    const last = Math.min(x + span - 0.5, slope > 0 ? (y + span - 0.5) / slope : Infinity);
    if (first >= last) continue;
    const [from, to] = [first, last].map((size) => frame.centre([size, slope * size]));
    pen.beginPath();
    pen.moveTo(...from);
    pen.lineTo(...to);
    pen.setLineDash(is_estimated ? [6, 5] : []);
    // Where cells are small the ray lies on the cold positions, and must not hide them.
    [pen.strokeStyle, pen.lineWidth, pen.globalAlpha] = [colour(ink), frame.scale < 3 ? 0.8 : 1.3, 0.9];
    pen.stroke();
    pen.setLineDash([]);
    [pen.font, pen.globalAlpha] = [`13px ${MATH_FONT}`, 1];
    // A label would hide cells that are large enough to be read.
    if (frame.scale >= 20) continue;
    const half = pen.measureText(label).width / 2 + 5;
    const isSteep = to[0] < frame.right - 1;
    const beside = to[0] + 2 * half + 8 < frame.right ? to[0] + half + 6 : to[0] - half - 26;
    /** @type {Pair} */
    const at = isSteep
      ? [beside, frame.top + 14]
      : [frame.right - half - 4, to[1] + (to[1] < frame.top + 60 ? 34 : -16)];
    if (labelled.some((other) => Math.abs(other[0] - at[0]) < 2 * half && Math.abs(other[1] - at[1]) < 20)) continue;
    labelled.push(at);
    pen.beginPath();
    pen.roundRect(at[0] - half, at[1] - 10, 2 * half, 20, 5);
    pen.fillStyle = colour("paper");
    pen.fill();
    pen.fillStyle = colour(ink === "ray-on-values" ? "ray" : ink);
    pen.fillText(label, at[0], at[1] + 1);
  }
}

/** @type {(pen: Pen, frame: Frame, pointing: Pointing, inValues: boolean) => void} */
function lightOptions(pen, frame, { window, lit }, inValues) {
  if (!lit) return;
  const [columns, rows] = [window.x, window.y].map(([first, last]) => Math.floor((last - first) / window.step) + 1);
  // Among the colours of values, options show best if all else is dimmed.
  const isDimming = inValues && frame.scale >= 3;
  const ink = pixel(isDimming ? [0, 0, 0] : inValues ? [255, 255, 255] : channels("option"));
  pen.globalAlpha = frame.scale < 3 ? 0.9 : 0.36;
  lay(
    pen,
    frame,
    window,
    pixels(columns, rows, (bin) => (Boolean(lit[bin]) === isDimming ? 0 : ink)),
  );
  pen.globalAlpha = 1;
  if (frame.scale < 14 || window.step > 1) return;
  [pen.strokeStyle, pen.lineWidth] = [inValues ? BRIGHT : colour("option"), 1];
  for (const bin of binsOf(lit, 1)) {
    const [x, y] = frame.centre([window.x[0] + (bin % columns), window.y[0] + Math.floor(bin / columns)]);
    pen.strokeRect(x - frame.scale / 2 + 1.5, y - frame.scale / 2 + 1.5, frame.scale - 3, frame.scale - 3);
  }
}

/**
 * Rings each of the `winning` points, and draws an arrow to it if they are few.
 * @type {(pen: Pen, from: Pair, winning: Pair[], radius: number) => void}
 */
export function winningMoves(pen, from, winning, radius) {
  pen.beginPath();
  for (const [x, y] of winning) {
    const distance = Math.hypot(x - from[0], y - from[1]);
    if (distance < 1e6) {
      pen.moveTo(x + radius, y);
      pen.arc(x, y, radius, 0, 2 * Math.PI);
    }
    if (winning.length > MOST_ARROWS || distance < 2.5 * radius) continue;
    const turn = Math.atan2(y - from[1], x - from[0]);
    /** @type {(length: number, aside?: number) => Pair} */
    const along = (length, aside = 0) => [
      from[0] + length * Math.cos(turn) - aside * Math.sin(turn),
      from[1] + length * Math.sin(turn) + aside * Math.cos(turn),
    ];
    // A canvas cannot draw to a point that is very far outside it.
    const tip = Math.min(distance - radius - 1, 1e4);
    pen.moveTo(...along(radius));
    pen.lineTo(...along(tip));
    pen.moveTo(...along(tip - 7, 4));
    pen.lineTo(...along(tip));
    pen.lineTo(...along(tip - 7, -4));
  }
  strokeClearly(pen, "ink", 1.6);
}

/** @type {(pen: Pen, frame: Frame, cell: Pair | undefined, pointing: Pointing | null) => void} */
function cursor(pen, frame, cell, pointing) {
  if (!cell) return;
  const [centre, side] = [frame.centre(cell), Math.max(frame.scale, 9)];
  const winning = pointing?.report.winning.flatMap((move) => (move.cell ? [frame.centre(move.cell)] : []));
  winningMoves(pen, centre, winning ?? [], Math.max(6, frame.scale * 0.58));
  pen.beginPath();
  pen.rect(centre[0] - side / 2, centre[1] - side / 2, side, side);
  strokeClearly(pen, "ink", 2);
}

/**
 * The map of one game.
 * @type {(pen: Pen, frame: Frame, sheet: Sheet, cell: Pair | undefined) => void}
 */
export function paintPlane(pen, frame, { about, rasters, law, pointing, inValues }, cell) {
  frame.inside(pen, () => {
    for (const raster of rasters) lay(pen, frame, raster.window, raster.picture(inValues));
    const newest = rasters.at(-1);
    if (pointing) lightOptions(pen, frame, pointing, inValues);
    if (newest) coldMarks(pen, frame, newest, inValues);
    if (frame.scale >= (inValues ? 14 : 6)) grid(pen, frame, inValues ? "#0002" : colour("grid"));
    if (newest && frame.camera.span < 200) numbers(pen, frame, newest, inValues);
    if (about.kind === "plane") drawRays(pen, frame, law?.rays ?? [], inValues ? "ray-on-values" : "ray", []);
    cursor(pen, frame, cell, pointing);
  });
  axes(pen, frame, about.piles);
}

/**
 * The cold positions of several games on one map. Each has its own shape, and a smaller one than the
 * game before it, so that a position which they share shows them all.
 * @type {(pen: Pen, frame: Frame, sheets: Sheet[], cell: Pair | undefined) => void}
 */
export function paintOverlay(pen, frame, sheets, cell) {
  frame.inside(pen, () => {
    if (frame.scale >= 6) grid(pen, frame, colour("grid"));
    /** @type {Pair[]} */
    const labelled = [];
    sheets.forEach(({ about, law }, number) => {
      if (about.kind === "plane") drawRays(pen, frame, law?.rays ?? [], series(number), labelled);
    });
    sheets.forEach(({ rasters }, number) => {
      const raster = rasters.at(-1);
      if (!raster) return;
      if (raster.cold.length > MOST_ENLARGED) {
        const ink = pixel(channels(series(number)));
        const picture = pixels(raster.columns, raster.rows, (bin) => (raster.marks[bin] === MARK.cold ? ink : 0));
        pen.globalAlpha = 0.7;
        lay(pen, frame, raster.window, picture);
        pen.globalAlpha = 1;
        return;
      }
      const radius = Math.max(2.6, frame.scale * 0.5) * (1 - 0.17 * number);
      pen.fillStyle = colour(series(number));
      pen.fill(
        shapes(
          number,
          raster.cold.map((bin) => pointOf(frame, raster, bin)),
          radius,
        ),
      );
    });
    cursor(pen, frame, cell, null);
  });
  axes(pen, frame, sheets[0].about.piles);
}
