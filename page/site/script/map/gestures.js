// Panning, zooming and pointing on a map, by mouse, by touch and by keys.

import { clamp } from "../dom.js";
import { LARGEST_PILE } from "../link.js";
import { adjust, refresh } from "../state.js";
import { camera, pan, zoom } from "./camera.js";

/** @import { Frame } from "./canvas.js" */
/** @import { Layout } from "./camera.js" */

/** A pointer that moves fewer pixels than this has tapped. */
const TAP = 5;

/** @type {Record<string, Pair>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

/** The step of an arrow key, if it is one. @type {(event: KeyboardEvent) => Pair | undefined} */
export const arrow = (event) => ARROWS[event.key];

export const KEYS = "Arrow keys point at a cell, and with Shift move the map. Plus and minus zoom, and 0 goes back.";

/**
 * The cell that is pointed at on all maps of a layout. One that is pinned stays as the mouse moves on.
 * @type {Record<Layout, { cell: Pair, isPinned: boolean } | null>}
 */
export const pointed = { line: null, plane: null };

/** @type {(layout: Layout, place: Pair | null, isPinned?: boolean) => void} */
function point(layout, place, isPinned = false) {
  const [x, y] = (place ?? []).map((size) => clamp(Math.floor(size), 0, LARGEST_PILE - 1));
  /** @type {(typeof pointed)[Layout]} */
  const next = place && { cell: [x, layout === "line" ? 0 : y], isPinned };
  if (JSON.stringify(next) === JSON.stringify(pointed[layout])) return;
  pointed[layout] = next;
  refresh();
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Layout} layout
 * @param {() => Frame} frame
 * @returns {void}
 */
function listenToKeys(canvas, layout, frame) {
  canvas.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { x, y, span } = camera(layout);
    const [step, cell] = [arrow(event), pointed[layout]?.cell];
    /** @type {Pair | undefined} */
    const centre = cell && [cell[0] + 0.5, cell[1] + 0.5];
    if (step && event.shiftKey) {
      pan(layout, [(step[0] * span) / 8, (step[1] * span) / 8]);
    } else if (step) {
      const stride = Math.ceil(3 / frame().scale);
      const isSeen = cell && cell[0] + 1 > x && cell[0] < x + span && cell[1] + 1 > y && cell[1] < y + span;
      const from = isSeen ? cell : [x + span / 2 - step[0] * stride, y + span / 2 - step[1] * stride];
      point(layout, [from[0] + step[0] * stride, from[1] + step[1] * stride], true);
      const [across, up] = pointed[layout]?.cell ?? [x, y];
      const beyond = (/** @type {number} */ past) => Math.min(past, 0) + Math.max(past + 1 - span, 0);
      if (beyond(across - x) || beyond(up - y)) pan(layout, [beyond(across - x), beyond(up - y)]);
    } else if (event.key === "+" || event.key === "=") zoom(layout, 1 / 2, centre);
    else if (event.key === "-" || event.key === "_") zoom(layout, 2, centre);
    else if (event.key === "0" || event.key === "Home") adjust({ [layout]: null });
    else if (event.key === "Escape") point(layout, null);
    else return;
    event.preventDefault();
  };
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Layout} layout
 * @param {() => Frame} frame
 * @returns {void}
 */
export function listen(canvas, layout, frame) {
  /** Where each finger or button that is down last was. @type {Map<number, Pair>} */
  const held = new Map();
  let travel = 0;

  /** @type {(event: MouseEvent) => Pair} */
  const spot = (event) => [event.offsetX, event.offsetY];
  /** @type {(event: MouseEvent) => Pair | null} */
  const place = (event) => {
    const [[x, y], { left, right, top, bottom }] = [spot(event), frame()];
    return x >= left && x < right && y > top && y <= bottom ? frame().place([x, y]) : null;
  };
  /** The middle of what is held, and the distance between two fingers. @type {() => [number, number, number]} */
  const grip = () => {
    const [one, other = one] = held.values();
    return [(one[0] + other[0]) / 2, (one[1] + other[1]) / 2, Math.hypot(one[0] - other[0], one[1] - other[1])];
  };

  canvas.onpointerdown = (event) => {
    if (event.button !== 0) return;
    canvas.setPointerCapture(event.pointerId);
    held.set(event.pointerId, spot(event));
    travel = held.size > 1 ? Infinity : 0;
  };
  canvas.onpointermove = (event) => {
    if (!held.has(event.pointerId)) return void (pointed[layout]?.isPinned || point(layout, place(event)));
    const before = grip();
    held.set(event.pointerId, spot(event));
    const [x, y, apart] = grip();
    travel += Math.hypot(x - before[0], y - before[1]);
    if (travel < TAP) return;
    if (apart > 0 && before[2] > 0) zoom(layout, before[2] / apart, frame().place([before[0], before[1]]));
    pan(layout, [(before[0] - x) / frame().scale, (y - before[1]) / frame().scale]);
  };
  canvas.onpointerup = (event) => {
    if (!held.delete(event.pointerId) || travel >= TAP) return;
    const before = JSON.stringify(pointed[layout]);
    point(layout, place(event), true);
    // A second tap on the same cell lets it go.
    if (JSON.stringify(pointed[layout]) === before) point(layout, null);
  };
  canvas.onpointercancel = (event) => void held.delete(event.pointerId);
  canvas.onpointerleave = () => void (pointed[layout]?.isPinned || point(layout, null));
  canvas.addEventListener(
    "wheel",
    (event) => {
      const fixed = place(event);
      if (!fixed) return;
      event.preventDefault();
      // A pinch on a touchpad comes as a wheel with Control held, and in small steps.
      const turn = event.deltaY * (event.deltaMode === 0 ? 1 : 30) * (event.ctrlKey ? 4 : 1);
      zoom(layout, 2 ** clamp(turn / 240, -1, 1), fixed);
    },
    { passive: false },
  );
  listenToKeys(canvas, layout, frame);
}
