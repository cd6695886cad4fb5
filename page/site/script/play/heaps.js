// Piles and heaps as rows of tokens. Touching tokens takes them, and offers the move if there is one.

import { button } from "../controls.js";
import { fill, html, range } from "../dom.js";
import { sentence } from "../words.js";

/** @import { Scene } from "./board.js" */

/** A larger heap is shown by its number alone. */
const MOST_TOKENS = 50;

export class Heaps {
  element = html("div", { class: "heaps" });
  /** For each heap, whether each of its tokens is being taken. @type {boolean[][]} */
  #taken = [];
  #position = "";

  /**
   * The piles or heaps that the tokens which are not taken make, as the library would list them.
   * @type {(part: Part) => number[]}
   */
  #left({ kind, sizes }) {
    /** @type {(taken: boolean[], heap: number) => number[]} */
    const runs = (taken, heap) =>
      taken.length < sizes[heap]
        ? [sizes[heap]]
        : taken
            .map((it) => (it ? " " : "o"))
            .join("")
            .split(" ")
            .map((run) => run.length);
    if (kind === "piles") return this.#taken.map((taken, heap) => runs(taken, heap)[0]);
    return this.#taken
      .flatMap(runs)
      .filter(Boolean)
      .sort((a, b) => a - b);
  }

  /** @type {(scene: Scene, heap: number, token: number) => void} */
  #touch(scene, heap, token) {
    const taken = this.#taken[heap];
    // In a row any token can go. A pile loses that one and all after it.
    if (scene.part.kind === "rows") taken[token] = !taken[token];
    else this.#taken[heap] = taken.map((_, i) => taken.indexOf(true) !== token && i >= token);
    const left = String(this.#left(scene.part));
    const isTouched = this.#taken.some((it) => it.includes(true));
    const move = scene.moves.find((it) => isTouched && String(it.sizes) === left && !/forbidden/.test(it.kind));
    scene.propose(move?.number ?? null);
  }

  /** @type {(scene: Scene) => void} */
  show(scene) {
    const { part, moves } = scene;
    const proposed = moves.find((move) => /proposed/.test(move.kind));
    const isOther = proposed && String(proposed.sizes) !== String(this.#left(part));
    if (part.position !== this.#position || isOther || moves.every((move) => /idle/.test(move.kind))) {
      this.#position = part.position;
      const kept = part.kind === "piles" && proposed ? proposed.sizes : part.sizes;
      this.#taken = part.sizes.map((size, heap) =>
        range(1, size <= MOST_TOKENS ? size : 0).map((it) => it > kept[heap]),
      );
    }
    // Where a heap has several piles, its tokens do not say how it is cut.
    const canTouch =
      (part.kind === "piles" || part.piles.length === 1) && moves.some((move) => !/idle/.test(move.kind));
    const row = (/** @type {number} */ size, /** @type {number} */ heap) => {
      const tokens = this.#taken[heap].map((isTaken, token) => {
        const element = html("span", { class: isTaken ? "token taken" : "token" });
        if (canTouch) element.onclick = () => this.#touch(scene, heap, token);
        return element;
      });
      const name = part.kind === "piles" || part.piles.length > 1 ? `${part.piles[heap % part.piles.length]} = ` : "";
      const isFirst = part.kind === "rows" && part.piles.length > 1 && heap % part.piles.length === 0;
      return html(
        "div",
        { class: isFirst ? "heap first" : "heap" },
        html("span", { class: "size" }, `${name}${size}`),
        html("div", { class: canTouch ? "tokens live" : "tokens", "aria-hidden": "true" }, ...tokens),
      );
    };
    const isStuck = this.#taken.some((it) => it.includes(true));
    const how = isStuck ? "As it stands, that is no move." : canTouch && "Touch tokens to take them.";
    const foot = proposed
      ? button(sentence(proposed.words).slice(0, -1), () => scene.choose(proposed.number), "primary")
      : html("p", { class: "muted" }, part.sizes.length ? how : "Nothing is left.");
    fill(this.element, ...part.sizes.map(row), foot);
  }
}
