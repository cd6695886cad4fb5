// The keys below a picture.

import { html, svg } from "../dom.js";
import { start } from "../games.js";
import { SHAPES, series } from "./canvas.js";

/** A patch that the style sheet draws by its class `kind`. @type {(kind: string, words: string) => HTMLElement} */
export const key = (kind, words) => html("span", { class: "key" }, html("i", { class: kind }), words);

/** The mark of set `number`. @type {(number: number, words: string) => HTMLElement} */
export function shapeKey(number, words) {
  const path = svg("path", { d: SHAPES[number % SHAPES.length], fill: `var(--${series(number)})` });
  return html(
    "span",
    { class: "key" },
    svg("svg", { viewBox: "-1.2 -1.2 2.4 2.4", "aria-hidden": "true" }, path),
    words,
  );
}

/** The colours of the values up to `largest`. @type {(largest: number) => HTMLElement} */
export function scaleKey(largest) {
  const bar = html("i", { class: "scale" });
  const stops = start.shades.filter((_, i) => i % 20 === 0).map((shade) => `rgb(${shade.join()})`);
  bar.style.background = `linear-gradient(to right, ${stops.join()})`;
  return html("span", { class: "key" }, "value 1", bar, String(Math.max(largest, 1)));
}
