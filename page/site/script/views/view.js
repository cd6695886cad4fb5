// What every view is, and the cards that show one game each.

import { fill, html, set } from "../dom.js";
import { change, state } from "../state.js";
import { problemBox, unbroken } from "../words.js";

/** @import { Game, Good } from "../games.js" */
/** @import { Offer } from "../saving.js" */

/**
 * @typedef {object} View
 * @property {HTMLElement} element
 * @property {() => void} update brings it in line with the state, and asks for whatever it lacks
 * @property {() => void} leave cancels its work
 * @property {() => Offer[]} offers what can be saved of it
 */

/** @typedef {{ element: HTMLElement, leave: () => void }} Panel */

/**
 * Keeps one panel for each key, so that a panel outlives a change of what it shows.
 * @template K
 * @template {Panel} P
 */
export class Panels {
  /** @type {Map<K, P>} */
  all = new Map();

  /** @param {(key: K) => P} make */
  constructor(make) {
    this.make = make;
  }

  /**
   * The panels of `keys`. All others are dropped.
   * @param {K[]} keys
   * @returns {P[]}
   */
  of(keys) {
    this.all.forEach((panel, key) => keys.includes(key) || panel.leave());
    this.all = new Map(keys.map((key) => [key, this.all.get(key) ?? this.make(key)]));
    return [...this.all.values()];
  }

  /** @returns {void} */
  leave() {
    this.all.forEach((panel) => panel.leave());
  }
}

/** The frame of one game's picture, which says so when the picture is not that of the rules as they are. */
export class Card {
  #title = html("h2");
  #remark = html("span", { class: "stale" });
  #head = html("div", { class: "bar" }, this.#title, this.#remark);
  element = html("article", { class: "card" });

  /**
   * @param {Game[]} games all that are open
   * @param {Game[]} shown the one on this card, or all that are overlaid on it
   * @param {...import("../dom.js").Child} content
   * @returns {void}
   */
  show(games, shown, ...content) {
    const [game] = shown;
    const number = games.indexOf(game);
    const title = shown.map((it) => it.good?.about.title ?? state.games[number].name).join(", ");
    fill(this.#title, unbroken(title));
    fill(this.#remark, game.good && shown.some((it) => it.problem) && "last good picture");
    this.#head.onclick = () => change({ chosen: number }, "chosen");
    set(this.element, { "data-chosen": games.length > shown.length && shown.includes(games[state.chosen]) });
    const lack = !game.good && game.problem && problemBox(game.problem);
    fill(this.element, this.#head, !game.problem && game.lane.element, ...(game.good ? content : [lack]));
  }

  /** Puts any `title` in place of the game's own. @type {(title: string | undefined) => void} */
  retitle(title) {
    if (title) fill(this.#title, title);
  }
}

/** Puts `cards` on `wall`, whose columns follow their number. @type {(wall: HTMLElement, cards: Card[]) => void} */
export const hang = (wall, cards) =>
  void set(fill(wall, ...cards.map((card) => card.element)), { "data-count": cards.length });

/** @type {(games: Game[]) => Good[]} */
export const goodOnes = (games) => games.flatMap((game) => game.good ?? []);

/** In place of a picture that a game does not have. @type {(text: string) => HTMLElement} */
export const nothing = (text) => html("p", { class: "nothing" }, text);
