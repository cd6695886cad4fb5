// Three piles: the slices beside the one on the map, of which a click chooses one.

import { button } from "../controls.js";
import { fill, html, range, set } from "../dom.js";
import { fixedSizes } from "../games.js";
import { ask } from "../library/ask.js";
import { change, state } from "../state.js";
import { Thumbnail, cornerWindow } from "./thumbnail.js";

/** @import { Good } from "../games.js" */

const COUNT = 8;
/** The largest pile of a slice. */
const LAST = 15;

/** @type {(pile: number, size: number) => void} */
export function fixPile(pile, size) {
  const fix = range(0, Math.max(pile, state.fix.length - 1)).map((i) => (i === pile ? size : (state.fix[i] ?? 0)));
  change({ fix }, "fix");
}

export class Slices {
  #thumbnails = range(1, COUNT).map(() => new Thumbnail());
  #buttons = this.#thumbnails.map((_, i) => button("", () => fixPile(0, this.#first + i)));
  element = html("div", { class: "slices", role: "group", "aria-label": "Slices" }, ...this.#buttons);
  #first = 0;
  #subject = "";
  #controller = new AbortController();

  /** @type {(good: Good) => Promise<void>} */
  async follow({ request, about }) {
    const [size, ...others] = fixedSizes(about);
    const first = (this.#first = size - (size % COUNT));
    this.#buttons.forEach((it, i) => {
      set(it, { "aria-pressed": String(first + i === size) });
      fill(it, this.#thumbnails[i].element, `${about.piles[2]} = ${first + i}`);
      this.#thumbnails[i].redraw();
    });
    const subject = JSON.stringify([request, first, others]);
    if (subject === this.#subject) return;
    this.leave();
    this.#subject = subject;
    const { signal } = (this.#controller = new AbortController());
    this.element.ariaBusy = "true";
    const windows = this.#thumbnails.map((_, i) =>
      cornerWindow(Math.min(LAST, about.shown), about, [first + i, ...others]),
    );
    this.#thumbnails.forEach((thumbnail, i) => thumbnail.take(windows[i]));
    for (const [i, window] of windows.entries()) {
      const reply = await ask("map", { game: request, window, values: false }, signal);
      if (signal.aborted) return;
      this.#thumbnails[i].take(window, reply);
    }
    this.element.ariaBusy = null;
  }

  /** @returns {void} */
  leave() {
    this.#controller.abort();
    this.#subject = "";
  }
}
