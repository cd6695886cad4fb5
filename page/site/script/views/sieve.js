// The grey-out construction: each cold position strikes out all that can move to it.

import { enable, icon, iconButton, numberField, slider } from "../controls.js";
import { clamp, fill, html, set } from "../dom.js";
import { fixedPiles, games, stem } from "../games.js";
import { Lane } from "../library/lane.js";
import { Frame, Surface, axes, series, shapes, strokeClearly } from "../map/canvas.js";
import { key, shapeKey } from "../map/legend.js";
import { figureOffer } from "../saving.js";
import { adjust, change, refresh, state } from "../state.js";
import { colour } from "../theme.js";
import { Card, Panels, goodOnes, hang, nothing } from "./view.js";

/** @import { Game, Good } from "../games.js" */
/** @import { Pen } from "../map/canvas.js" */
/** @import { View } from "./view.js" */

const INTRODUCTION =
  "The least position that is left is cold. It greys out every position that can move to it, and the least that is left is the next.";
/** The largest pile, as usual and at most. */
const [USUAL, MOST] = [20, 100];
/** The milliseconds of a step, while it plays. */
const BEAT = 800;

/** @type {() => number} */
const max = () => clamp(state.max ?? USUAL, 2, MOST);

/** The number of the mark of a move. The first is a circle, which is left to the cold positions. */
const markOf = (/** @type {number} */ name) => 1 + (name % 5);

/** @type {(good: Good, more?: FigureRequest["figure"]) => Omit<FigureRequest, "file">} */
const request = (good, more = {}) => ({
  games: [good.request],
  figure: { kind: "sieve", max: max(), fix: fixedPiles(good.about), ...more },
});

class SieveCard extends Card {
  /** @type {Steps | null} */
  steps = null;
  #lane = new Lane("Ask for smaller piles.");
  #surface = new Surface((pen) => this.#paint(pen));
  #legend = html("div", { class: "legend" });
  #readout = html("p", { class: "readout", "aria-live": "polite" });
  #picture = html("div", { class: "picture" }, this.#surface.element, this.#legend, this.#readout);
  #nothing = nothing("This view is for games of piles.");
  /** @type {string[]} */
  #piles = [];

  /** @type {(game: Game) => void} */
  showSteps(game) {
    const { good } = game;
    if (!good || good.about.kind === "graph") {
      this.leave();
      this.steps = null;
      return this.show(games, [game], this.#nothing);
    }
    this.#lane.want("sieve", { ...request(good), file: "" }, ({ report }) => {
      [this.steps, this.#piles] = [report?.[0] ?? null, good.about.piles];
      const { names = [], cells = [] } = this.steps ?? {};
      const draws = cells.some((cell) => cell.outcome === "D") && key("hot", "never greyed out: a draw");
      const moves = names.map((name, i) => shapeKey(markOf(i), name));
      fill(this.#legend, key("cold round", "cold"), key("struck", "greyed out"), ...moves, draws);
      set(this.#surface.element, { class: good.about.kind === "line" ? "strip" : "plane" });
      refresh();
    });
    this.show(games, [game], this.#lane.element, this.steps && this.#picture);
    const all = this.steps?.steps ?? [];
    const step = Math.min(state.step, all.length);
    const end = step === all.length ? " That is the last on this board." : "";
    const words = step ? `Step ${step}: ${all[step - 1].found}.${end}` : "Nothing is found yet.";
    fill(this.#readout, words);
    set(this.#surface.element, { role: "img", "aria-label": `${good.about.title}. ${words}` });
    this.#surface.redraw();
  }

  /** @type {(pen: Pen) => void} */
  #paint(pen) {
    if (!this.steps) return;
    const { cells, steps, names } = this.steps;
    const step = Math.min(state.step, steps.length);
    const frame = new Frame(this.#surface, { x: 0, y: 0, span: Math.max(...(cells.at(-1)?.at ?? [0])) + 1 });
    const isLine = this.#piles.length === 1;
    const [side, tall] = [frame.scale, isLine ? frame.height : frame.scale];
    /** @type {(cell: number) => Pair} */
    const centre = (cell) => [frame.centre(cells[cell].at)[0], frame.bottom - (cells[cell].at[1] + 0.5) * tall];
    /** @type {(cell: number, ink: string) => void} */
    const paint = (cell, ink) => {
      const [x, y] = centre(cell);
      pen.fillStyle = colour(ink);
      pen.fillRect(x - side / 2 + 0.5, y - tall / 2 + 0.5, side - 1, tall - 1);
    };
    pen.fillStyle = colour("grid");
    pen.fillRect(frame.left, frame.top, frame.width, frame.height);
    const isKnown = cells.map((cell) => cell.step !== null && cell.step <= step);
    cells.forEach(({ outcome }, i) =>
      paint(i, !outcome ? "absent" : outcome === "N" && isKnown[i] ? "struck" : "paper"),
    );
    const radius = Math.min(side, tall) / 2;
    names.forEach((_, name) => {
      const struck = (steps[step - 1]?.struck ?? []).filter((it) => it[1] === name).map(([cell]) => cell);
      pen.globalAlpha = 0.3;
      struck.forEach((cell) => paint(cell, series(markOf(name))));
      [pen.globalAlpha, pen.fillStyle] = [1, colour(series(markOf(name)))];
      pen.fill(shapes(markOf(name), struck.map(centre), radius * 0.45));
    });
    const cold = cells.flatMap((cell, i) => (cell.outcome === "P" && isKnown[i] ? i : []));
    pen.fillStyle = colour("cold");
    pen.fill(shapes(0, cold.map(centre), radius * 0.74));
    for (const cell of cold.filter((it) => cells[it].step === step)) {
      pen.beginPath();
      pen.arc(...centre(cell), radius + 2, 0, 2 * Math.PI);
      strokeClearly(pen, "cold", 2);
    }
    axes(pen, frame, this.#piles, isLine ? [] : undefined);
  }

  /** @returns {void} */
  leave() {
    this.#lane.cancel();
  }
}

/** @returns {View} */
export function sieveView() {
  const cards = new Panels((/** @type {Game} */ _game) => new SieveCard());
  const last = () => Math.max(0, ...[...cards.all.values()].map((card) => card.steps?.steps.length ?? 0));
  let timer = 0;
  const pause = () => {
    clearInterval(timer);
    timer = 0;
  };
  const go = (/** @type {number} */ step) => {
    pause();
    adjust({ step: clamp(step, 0, last()) });
  };
  const play = iconButton("play", "Play", () => {
    if (timer) return go(state.step);
    adjust({ step: state.step >= last() ? 0 : state.step + 1 });
    timer = setInterval(() => (state.step + 1 >= last() ? go(last()) : adjust({ step: state.step + 1 })), BEAT);
  });
  const back = iconButton("back", "One step back", () => go(Math.min(state.step, last()) - 1));
  const on = iconButton("on", "One step on", () => go(state.step + 1));
  const [steps, reach] = [slider(go), numberField("Piles up to", [2, MOST], (max) => change({ max }))];
  const buttons = html("div", { class: "one-of", role: "group", "aria-label": "Steps" }, back, play, on);
  const wall = html("div", { class: "cards" });
  const tools = html("div", { class: "toolbar" }, buttons, steps.element, reach.element);
  return {
    element: html("div", {}, html("p", { class: "introduction" }, INTRODUCTION), tools, wall),
    update() {
      const shown = cards.of(games);
      shown.forEach((card, i) => card.showSteps(games[i]));
      hang(wall, shown);
      steps.show({ label: "Step", value: Math.min(state.step, last()), most: last() });
      reach.show(max());
      enable(back, state.step > 0);
      enable(on, state.step < last());
      const label = timer ? "Pause" : "Play";
      if (play.title !== label) set(fill(play, icon(timer ? "pause" : "play")), { "aria-label": label, title: label });
    },
    leave() {
      pause();
      cards.leave();
    },
    offers() {
      const [good] = goodOnes([games[state.chosen]]);
      const count = cards.all.get(games[state.chosen])?.steps?.steps.length;
      if (!good || count === undefined) return [];
      const [name, step] = [`${stem(good.about)}-grey-out`, Math.min(state.step, count)];
      const film = { ...request(good), file: `${name}.gif` };
      return [
        figureOffer(`Step ${step} of ${good.about.title}`, name, request(good, { step })),
        {
          title: "The steps as a film",
          command: { figure: film },
          files: [{ name: film.file, kind: "figure", body: film }],
        },
      ];
    },
  };
}
