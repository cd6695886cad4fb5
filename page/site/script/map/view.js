// The view of maps: one for each game with its law beside it, or all overlaid.

import { iconButton, numberField, oneOf, slider, toggle } from "../controls.js";
import { fill, html, set } from "../dom.js";
import { games } from "../games.js";
import { LARGEST_PILE } from "../link.js";
import { adjust, change, refresh, state } from "../state.js";
import { Card, Panels, goodOnes, hang } from "../views/view.js";
import { camera, layoutOf, seen, zoom } from "./camera.js";
import { GraphPanel } from "./graph.js";
import { LawPanel } from "./law.js";
import { mapOffers } from "./offers.js";
import { MapPanel } from "./panel.js";
import { fixPile } from "./slices.js";

/** @import { Game } from "../games.js" */
/** @import { View } from "../views/view.js" */
/** @import { Layout } from "./camera.js" */

/** On such a screen, the law of a lone game stands beside its map. */
const WIDE = matchMedia("(width >= 1150px)");

/** @type {(game: Game) => Layout | "graph" | undefined} */
const layoutOfGame = (game) => (game.good ? layoutOf(game.good.about) : undefined);

/** The card of one game, with whichever kind of picture its rules now call for. */
class GameCard extends Card {
  law = new LawPanel(refresh);
  #pictures = new Panels((/** @type {Layout | "graph"} */ layout) =>
    layout === "graph" ? new GraphPanel() : new MapPanel(layout),
  );
  #body = html("div", { class: "with-law" });

  /**
   * @param {Game[]} shown this game, and any others that are laid over it
   * @param {GameCard[]} cards theirs
   * @returns {void}
   */
  showMap(shown, cards) {
    const subjects = shown.flatMap((game, i) =>
      game.good ? { good: game.good, number: games.indexOf(game), law: cards[i].law } : [],
    );
    const [picture] = this.#pictures.of(subjects.slice(0, 1).map((it) => layoutOf(it.good.about)));
    if (picture instanceof GraphPanel) picture.follow(subjects[0].good.request);
    const laws = picture instanceof MapPanel ? subjects : [];
    const hasRoom = games.length === 1 && WIDE.matches;
    laws.forEach((it) => it.law.follow(it.good, laws.length > 1 ? it.good.about.title : "Law", hasRoom));
    if (picture instanceof MapPanel) picture.show(subjects);
    fill(this.#body, picture?.element, ...laws.map((it) => it.law.element));
    this.show(games, shown, this.#body);
  }

  /** @returns {void} */
  hideMap() {
    this.#pictures.of([]);
  }

  /** @returns {void} */
  leave() {
    this.#pictures.leave();
    this.law.leave();
  }
}

/** @returns {{ element: HTMLElement, update: () => void }} */
function toolbar() {
  /** The layout that the controls act on: the chosen game's, or else any that is on show. @returns {Layout} */
  const layout = () =>
    [games[state.chosen], ...games].map(layoutOfGame).find((it) => it === "line" || it === "plane") ?? "plane";
  const layer = oneOf("Shown", { values: "Values", cold: "Cold positions" }, (layer) => change({ layer }));
  const overlay = toggle("Overlay", (overlay) => change({ overlay }));
  const reach = numberField("Piles up to", [3, LARGEST_PILE - 1], (last) =>
    change({ [layout()]: { x: 0, y: 0, span: last + 1 } }),
  );
  const zooms = html(
    "div",
    { class: "one-of", role: "group", "aria-label": "Zoom" },
    iconButton("plus", "Zoom in", () => zoom(layout(), 1 / 2)),
    iconButton("minus", "Zoom out", () => zoom(layout(), 2)),
    iconButton("home", "Back to the first view", () => adjust({ [layout()]: null })),
  );
  /** @type {ReturnType<typeof slider>[]} */
  const sliders = [];
  const element = html("div", { class: "toolbar" });
  return {
    element,
    update() {
      const layouts = games.map(layoutOfGame).filter((it) => it === "line" || it === "plane");
      const canOverlay = new Set(layouts).size < layouts.length;
      const isOverlaid = state.overlay && layouts.filter((it) => it === "plane").length > 1;
      layer.show(state.layer);
      overlay.show(state.overlay);
      reach.show(Math.max(...seen(camera(layout())).map(([, last]) => last)));
      const [piles = []] = goodOnes(games)
        .map((it) => it.about.piles.slice(2))
        .sort((a, b) => b.length - a.length);
      const fixes = piles.map((label, pile) => {
        const value = state.fix[pile] ?? 0;
        sliders[pile] ??= slider((size) => fixPile(pile, size));
        sliders[pile].show({ label, value, most: Math.max(63, value) });
        return sliders[pile].element;
      });
      const hasLayers = layouts.includes("plane") && !isOverlaid;
      fill(element, hasLayers && layer.element, zooms, reach.element, canOverlay && overlay.element, ...fixes);
      set(element, { hidden: layouts.length === 0 && goodOnes(games).length > 0 });
    },
  };
}

/** @returns {View} */
export function mapView() {
  const cards = new Panels((/** @type {Game} */ _game) => new GameCard());
  const [tools, wall] = [toolbar(), html("div", { class: "cards" })];
  return {
    element: html("div", {}, tools.element, wall),
    update() {
      tools.update();
      const all = cards.of(games);
      const shown = all.filter((card, i) => {
        const layout = layoutOfGame(games[i]);
        const isOverlaid = state.overlay && (layout === "line" || layout === "plane");
        const group = isOverlaid ? games.filter((other) => layoutOfGame(other) === layout) : [games[i]];
        if (group[0] === games[i])
          card.showMap(
            group,
            group.map((game) => all[games.indexOf(game)]),
          );
        else card.hideMap();
        return group[0] === games[i];
      });
      hang(wall, shown);
    },
    leave: () => cards.leave(),
    offers() {
      const { good } = games[state.chosen];
      return good ? mapOffers(goodOnes(games), good) : [];
    },
  };
}
