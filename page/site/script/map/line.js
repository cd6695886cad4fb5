// Painting a game of one pile: its values as heights, above a strip that marks the cold sizes.

import { colour } from "../theme.js";
import { FONT, axes, series, shapes, strokeClearly, ticks } from "./canvas.js";
import { winningMoves } from "./plane.js";
import { MARK, binsOf } from "./raster.js";

/** @import { Frame, Pen } from "./canvas.js" */
/** @import { Sheet } from "./plane.js" */
/** @import { Raster } from "./raster.js" */

/** The height of a strip, and of the gap between the strips and the values, in pixels. */
const STRIP = 26;
const GAP = 10;

/** @type {(pen: Pen, frame: Frame, period: NonNullable<Law["period"]>, floor: number) => void} */
function periods(pen, frame, { start, length, label }, floor) {
  const { x, span } = frame.camera;
  if (start >= x + span) return;
  pen.fillStyle = colour("band");
  const first = start + Math.max(0, Math.floor((x - start) / (2 * length))) * 2 * length;
  for (let from = first; length * frame.scale >= 6 && from < x + span; from += 2 * length) {
    const left = Math.max(frame.left, frame.across(from));
    pen.fillRect(left, frame.top, Math.min(frame.right, frame.across(from + length)) - left, floor - frame.top);
  }
  [pen.fillStyle, pen.font] = [colour("ray"), `12px ${FONT}`];
  pen.fillRect(frame.across(start) - 0.5, frame.top, 1, floor - frame.top);
  const words = `${label}, from ${start}`;
  const half = pen.measureText(words).width / 2 + 6;
  pen.fillText(words, Math.min(Math.max(frame.left, frame.across(start)) + half, frame.right - half), frame.top + 11);
}

/** @type {(pen: Pen, frame: Frame, raster: Raster, top: number, ink: string) => void} */
function strip(pen, frame, raster, top, ink) {
  const side = raster.window.step * frame.scale;
  const inks = ["soft", ink, "paper", "draw", "infinite"];
  const size = Math.min(13, (side - 2) / (0.62 * String(raster.largest).length));
  pen.font = `${Math.max(size, 1)}px ${FONT}`;
  raster.marks.forEach((mark, bin) => {
    const x = frame.across(raster.middle(bin)[0]);
    pen.fillStyle = colour(inks[mark]);
    pen.fillRect(x - side / 2, top, side >= 5 ? side - 1 : side + 0.5, STRIP - 1);
    if (size < 8 || side < 12 || raster.window.step > 1) return;
    const value = raster.values[bin] ?? -1;
    pen.fillStyle = colour(mark === MARK.cold ? "paper" : "ink");
    pen.fillText(value >= 0 ? String(value) : (["", "", "", "D", "∞"][mark] ?? ""), x - 0.5, top + STRIP / 2);
  });
}

/**
 * One game, or several with a shape and a strip each.
 * @type {(pen: Pen, frame: Frame, sheets: Sheet[], cell: Pair | undefined) => void}
 */
export function paintLine(pen, frame, sheets, cell) {
  const rasters = sheets.map((sheet) => sheet.rasters.at(-1));
  const largest = Math.max(1, ...rasters.map((raster) => raster?.largest ?? 0));
  const stripsTop = frame.bottom - STRIP * sheets.length;
  const [floor, ceiling] = [stripsTop - GAP, frame.top + 28];
  const height = (/** @type {number} */ value) => floor - (value / largest) * (floor - ceiling);
  const hasValues = rasters.some((raster) => raster?.layers);
  const levels = hasValues ? ticks(0, largest, (largest * (largest > 999 ? 60 : 24)) / (floor - ceiling)) : [];
  const [only] = sheets.length === 1 ? sheets : [];
  frame.inside(pen, () => {
    if (only?.law?.period) periods(pen, frame, only.law.period, stripsTop);
    pen.fillStyle = colour("grid");
    for (const level of levels) pen.fillRect(frame.left, height(level) - 0.5, frame.width, 1);
    rasters.forEach((raster, number) => {
      if (!raster) return;
      const ink = only ? "cold" : series(number);
      strip(pen, frame, raster, stripsTop + STRIP * number, ink);
      /** @type {Pair[]} */
      const points = [];
      raster.values.forEach((value, i) => {
        if (value >= 0) points.push([frame.across(raster.middle(i % raster.columns)[0]), height(value)]);
      });
      pen.fillStyle = colour(ink);
      const radius = Math.min(4.5, Math.max(2, frame.scale * 0.42)) * (1 - 0.17 * number);
      if (raster.layers === 1) pen.fill(shapes(number, points, radius));
      else for (const [x, y] of points) pen.fillRect(x - 0.9, y - 0.9, 1.8, 1.8);
    });
    if (!cell) return;
    const [x, side] = [frame.centre(cell)[0], Math.max(frame.scale, 5)];
    const pointing = only?.pointing;
    pen.fillStyle = colour("option");
    for (const bin of pointing?.lit ? binsOf(pointing.lit, 1) : []) {
      const { x: sizes, step } = pointing?.window ?? { x: [0], step: 1 };
      pen.fillRect(frame.across(sizes[0] + bin * step), stripsTop - 5, Math.max(step * frame.scale - 1, 1.5), 4);
    }
    const targets = pointing?.report.winning.flatMap((move) => move.cell?.[0] ?? []) ?? [];
    for (const target of targets) {
      /** @type {Pair} */
      const at = [frame.across(target + 0.5), stripsTop + STRIP / 2];
      winningMoves(pen, at, [at], Math.min(11, Math.max(5, side * 0.6)));
    }
    pen.beginPath();
    pen.rect(x - side / 2, stripsTop, side, frame.bottom - stripsTop - 1);
    pen.moveTo(x, stripsTop);
    pen.lineTo(x, frame.top);
    strokeClearly(pen, "ink", 1);
  });
  axes(
    pen,
    frame,
    [sheets[0].about.piles[0], hasValues ? "value" : ""],
    levels.map((level) => [level, height(level)]),
  );
}
