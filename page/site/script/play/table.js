// What is on the table in one game of a match: a board, heaps or a graph, and where play starts.

import { fill, html, set } from "../dom.js";
import { games } from "../games.js";
import { GraphDrawing } from "../map/graph.js";
import { change, refresh, state, withGame } from "../state.js";
import { Card } from "../views/view.js";
import { Board, fitsBoard } from "./board.js";
import { Heaps } from "./heaps.js";

/** @import { Game } from "../games.js" */
/** @import { Scene } from "./board.js" */

export class Table extends Card {
  #start = html("input", { type: "text", size: 10, autocapitalize: "off" });
  #setting = html("label", { class: "field" }, "Start from", this.#start);
  #holder = html("div", { class: "on-table" });
  #graph = new GraphDrawing(refresh, (node, isPressed) => {
    const move = this.#scene?.moves.find((it) => it.to === node.name);
    if (move && isPressed) this.#scene?.choose(move.number);
  });
  #pictures = { board: new Board(), heaps: new Heaps() };
  /** @type {Scene | null} */
  #scene = null;
  /** @type {unknown} */
  #match = null;

  /**
   * @param {Game} game
   * @param {unknown} match which a picture does not outlive
   * @param {string} opening the position that the match began from, once that is known
   * @param {Scene | null} scene
   * @returns {void}
   */
  showScene(game, match, opening, scene) {
    if (match !== this.#match) this.#pictures = { board: new Board(), heaps: new Heaps() };
    [this.#match, this.#scene] = [match, scene];
    const number = games.indexOf(game);
    this.#start.onchange = () => change(withGame({ start: this.#start.value.trim() }, number));
    if (document.activeElement !== this.#start) this.#start.value = state.games[number].start || opening;
    set(this.#holder, { "data-position": scene?.part.position });
    this.show(games, [game], this.#setting, this.#holder);
    if (!scene || !game.good) return void fill(this.#holder);
    if (scene.part.kind === "graph") {
      this.#graph.follow(game.good.request);
      this.#graph.light(scene.part.position, (node) => `option ${scene.moves.find((it) => it.to === node.name)?.kind}`);
      const at = html("p", {}, "At ", html("strong", {}, scene.part.position));
      fill(this.#holder, at, this.#graph.lane.element, this.#graph.element);
      return this.#graph.reveal(scene.part.position);
    }
    const picture = fitsBoard(scene) ? this.#pictures.board : this.#pictures.heaps;
    picture.show(scene);
    fill(this.#holder, picture.element);
  }

  /** @returns {void} */
  leave() {
    this.#graph.lane.cancel();
  }
}
