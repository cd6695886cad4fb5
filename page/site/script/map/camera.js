// Where the maps look. All games of several piles share one camera, and all of one pile another.

import { clamp } from "../dom.js";
import { games } from "../games.js";
import { LARGEST_PILE } from "../link.js";
import { adjust, state } from "../state.js";

/** @import { Camera } from "../link.js" */
/** @typedef {"line" | "plane"} Layout */

/** The fewest cells across a map, and the most. */
const SPANS = { plane: [4, LARGEST_PILE], line: [4, 1e7 + 1] };

/** @type {(about: About) => Layout | "graph"} */
export const layoutOf = (about) => (about.kind === "space" ? "plane" : about.kind);

/** @type {(layout: Layout, camera: Camera) => Camera} */
function bounded(layout, camera) {
  const span = clamp(camera.span, SPANS[layout][0], SPANS[layout][1]);
  const [x, y] = [camera.x, layout === "line" ? 0 : camera.y].map((edge) => clamp(edge, 0, LARGEST_PILE - span));
  return { x, y, span };
}

/**
 * The camera in force. Until it is moved, it shows as much as suits the slowest game.
 * @type {(layout: Layout) => Camera}
 */
export function camera(layout) {
  const shown = games.flatMap(({ good }) => (good && layoutOf(good.about) === layout ? good.about.shown : []));
  return bounded(layout, state[layout] ?? { x: 0, y: 0, span: Math.min(127, ...shown) + 1 });
}

/** @type {(layout: Layout, wanted: Camera) => void} */
export const look = (layout, wanted) => adjust({ [layout]: bounded(layout, wanted) });

/** Moves the camera by so many cells. @type {(layout: Layout, by: Pair) => void} */
export function pan(layout, [across, up]) {
  const { x, y, span } = camera(layout);
  look(layout, { x: x + across, y: y + up, span });
}

/**
 * Shows `factor` times as many cells across, while the place `fixed` stays where it is. By default
 * that is the middle, or the origin if that is in view.
 * @param {Layout} layout
 * @param {number} factor
 * @param {Pair} [fixed]
 * @returns {void}
 */
export function zoom(layout, factor, fixed) {
  const before = camera(layout);
  const { span } = bounded(layout, { ...before, span: before.span * factor });
  const half = before.x + before.y === 0 ? 0 : before.span / 2;
  const [x, y] = fixed ?? [before.x + half, before.y + half];
  const grown = span / before.span;
  look(layout, { x: x - (x - before.x) * grown, y: y - (y - before.y) * grown, span });
}

/**
 * The least and the largest size of each pile of which a camera sees some.
 * @type {(camera: Camera) => [Pair, Pair]}
 */
export function seen({ x, y, span }) {
  const sizes = (/** @type {number} */ edge) =>
    /** @type {Pair} */ ([Math.floor(edge), Math.ceil(edge + span - 1e-6) - 1]);
  return [sizes(x), sizes(y)];
}
