// Two piles as a queen on a board.

import { clamp, fill, html, range, set, svg } from "../dom.js";
import { arrow } from "../map/gestures.js";

/** A larger board has squares too small to choose. */
const MOST_SQUARES = 41;
const QUEEN = "M-.3 .3H.3L.38-.2L.17 0L0-.34L-.17 0L-.38-.2Z";

/**
 * A move as a picture shows it.
 * @typedef {Move & { number: number, kind: string }} Shown
 */

/**
 * What a picture is given to show one game of a match.
 * @typedef {object} Scene
 * @property {Part} part
 * @property {Shown[]} moves with the class of each
 * @property {number[] | undefined} before where the piles were before the last move, if that was made here
 * @property {(number: number) => void} choose makes a move, or marks it as one to forbid
 * @property {(number: number | null) => void} propose offers a move to be made, or none
 */

/** Whether a board can show this game. @type {(scene: Pick<Scene, "part" | "moves">) => boolean} */
export const fitsBoard = ({ part, moves }) =>
  part.kind === "piles" &&
  part.sizes.length === 2 &&
  [part, ...moves].every(({ sizes }) => sizes.every((size) => size < MOST_SQUARES));

export class Board {
  #drawing = svg("svg", { class: "board", tabindex: 0, role: "application" });
  #said = html("span", { class: "unseen", "aria-live": "polite" });
  element = html("div", {}, this.#drawing, this.#said, html("p", { class: "muted" }, "Choose a square with a dot."));
  #queen = svg("g", { class: "queen" }, svg("circle", { r: 0.52 }), svg("path", { d: QUEEN }));
  #ground = svg("g");
  #marks = svg("g");
  /** The squares along each pile. The board never shrinks during a game. */
  #sides = [1, 1];
  /** The square that the arrow keys are on. @type {number[] | null} */
  #cursor = null;
  /** @type {Scene | null} */
  #scene = null;

  constructor() {
    fill(this.#drawing, this.#ground, this.#marks, this.#queen);
    this.#drawing.onkeydown = (event) => this.#press(event);
    this.#drawing.onblur = () => this.#point(null);
  }

  /** @type {(square: number[] | null) => Shown | undefined} */
  #moveTo = (square) => this.#scene?.moves.find((move) => String(move.sizes) === String(square));

  /** @type {(square: number[] | null) => void} */
  #point(square) {
    this.#cursor = square;
    fill(this.#said, square && `(${square.join(", ")}): ${this.#moveTo(square)?.words ?? "no move"}`);
    if (this.#scene) this.show(this.#scene);
  }

  /** @type {(event: KeyboardEvent) => void} */
  #press(event) {
    const [step, from, move] = [arrow(event), this.#cursor ?? this.#scene?.part.sizes, this.#moveTo(this.#cursor)];
    if (step && from) this.#point(from.map((size, pile) => clamp(size + step[pile], 0, this.#sides[pile] - 1)));
    else if (move && (event.key === "Enter" || event.key === " ")) this.#scene?.choose(move.number);
    else return;
    event.preventDefault();
  }

  /** @type {(piles: string[]) => void} */
  #lay(piles) {
    const [columns, rows] = this.#sides;
    const unit = Math.max(columns, rows, 10) / 14;
    const every = unit > 1.5 ? 5 : 1;
    const squares = range(0, columns - 1).flatMap((x) =>
      range(0, rows - 1)
        .filter((y) => (x + y) % 2)
        .map((y) => `M${x - 0.5} ${-y - 0.5}h1v1h-1z`),
    );
    const labels = (/** @type {number} */ count) => range(0, count - 1).filter((size) => size % every === 0);
    const text = { "font-size": 0.36 * unit };
    fill(
      this.#ground,
      svg("rect", { class: "light", x: -0.5, y: 0.5 - rows, width: columns, height: rows }),
      svg("path", { class: "dark", d: squares.join("") }),
      ...labels(columns).map((x) => svg("text", { ...text, x, y: 0.5 + 0.35 * unit }, String(x))),
      ...labels(rows).map((y) => svg("text", { ...text, x: -0.5 - 0.35 * unit, y: -y }, String(y))),
      svg("text", { class: "pile", "font-size": 0.45 * unit, x: (columns - 1) / 2, y: 0.5 + 0.85 * unit }, piles[0]),
      svg("text", { class: "pile", "font-size": 0.45 * unit, x: -0.5, y: 0.5 - rows - 0.35 * unit }, piles[1]),
    );
    const box = [-0.5 - 0.8 * unit, 0.5 - rows - 0.7 * unit, columns + 0.9 * unit, rows + 1.9 * unit];
    set(this.#drawing, { viewBox: box.join(" ") });
    this.#drawing.style.maxWidth = `${box[2] * 56}px`;
  }

  /** @type {(scene: Scene) => void} */
  show(scene) {
    const { part, moves, before, choose } = (this.#scene = scene);
    const sides = this.#sides.map((side, pile) => Math.max(side, ...[part, ...moves].map((it) => it.sizes[pile] + 1)));
    if (String(sides) !== String(this.#sides) || !this.#ground.firstChild) {
      this.#sides = sides;
      this.#lay(part.piles);
    }
    const at = (/** @type {number[]} */ [x, y]) => `translate(${x} ${-y})`;
    const square = { x: -0.5, y: -0.5, width: 1, height: 1 };
    const target = (/** @type {Shown} */ move) => {
      const sign = /forbidden|marked/.test(move.kind)
        ? svg("path", { d: "M-.22-.22L.22 .22M-.22 .22L.22-.22" })
        : svg("circle");
      const group = svg("g", { class: `move ${move.kind}`, transform: at(move.sizes), "data-to": move.to });
      group.onclick = () => choose(move.number);
      if (sign.tagName === "circle") set(sign, { r: /winning|proposed/.test(move.kind) ? 0.3 : 0.13 });
      return fill(group, svg("title", {}, move.words), svg("rect", square), sign);
    };
    const [x, y] = part.sizes;
    fill(
      this.#marks,
      before && svg("path", { class: "trail", d: `M${before[0]} ${-before[1]}L${x} ${-y}` }),
      ...moves.map(target),
      this.#cursor && svg("rect", { ...square, class: "cursor", transform: at(this.#cursor) }),
    );
    this.#queen.style.transform = `translate(${x}px, ${-y}px)`;
    set(this.#drawing, {
      "aria-label": `The queen is on ${part.position}. Arrow keys choose a square, and Enter moves there.`,
    });
  }
}
