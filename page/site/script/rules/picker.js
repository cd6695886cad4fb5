// Which games are open, and the choice of one from the catalogue.

import { button, iconButton } from "../controls.js";
import { fill, html, set } from "../dom.js";
import { games, isFollowed, start } from "../games.js";
import { MOST_GAMES, choice } from "../link.js";
import { change, state, withGame } from "../state.js";
import { parameterSliders } from "./parameters.js";

/** @type {Record<GameKind, string>} */
const GROUPS = { plane: "Two piles", line: "One pile", space: "Three piles or more", graph: "Graphs" };
/** No built-in game has a space in its name. */
const [OWN, FRESH] = ["own rules", "new rules"];

const STARTER = `name = "My game"
piles = ["x", "y"]
symmetric = true

[params]
a = 2

# Take any number from one pile.
[[move]]
for = "k in 1.."
take = ["k", 0]

# Or take from both, 1 to a.
[[move]]
for = "k in 1..a"
take = ["k", "k"]
`;

/**
 * It leaves out the parameters, or the sliders below would shift as they are dragged.
 * @type {(number: number) => string}
 */
function nameOf(number) {
  const names = games.map((game, i) => game.good?.about.name ?? state.games[i].name);
  const namesakes = names.slice(0, number).filter((name) => name === names[number]).length;
  return namesakes ? `${names[number]} · ${namesakes + 1}` : names[number];
}

/** @type {(number: number) => { element: HTMLElement, update: () => void }} */
function tab(number) {
  const name = button("", () => change({ chosen: number }, "chosen"));
  const close = iconButton("close", "", () => {
    const chosen = state.chosen - Number(number <= state.chosen && state.chosen > 0);
    change({ games: state.games.toSpliced(number, 1), chosen });
  });
  const element = html("li", {}, name, close);
  return {
    element,
    update() {
      set(fill(name, nameOf(number)), { "aria-pressed": String(number === state.chosen) });
      set(close, { "aria-label": `Close ${nameOf(number)}`, title: "Close", hidden: games.length === 1 });
      set(element, { class: number === state.chosen && "chosen" });
    },
  };
}

/**
 * @param {HTMLElement} place
 * @returns {() => void} what keeps it up to date
 */
export function gamePicker(place) {
  const tabs = Array.from({ length: MOST_GAMES }, (_, number) => tab(number));
  const add = iconButton("plus", "Add a game beside these", () => {
    change({ games: [...state.games, state.games[state.chosen]], chosen: state.games.length });
    select.focus();
  });
  const [list, last] = [html("ul", { class: "tabs" }), html("li", { class: "add" }, add)];

  const own = html("option", { value: OWN });
  const group = (/** @type {[string, string]} */ [kind, label]) => {
    const members = start.catalogue.filter((it) => it.kind === kind).sort((a, b) => a.name.localeCompare(b.name));
    return html("optgroup", { label }, ...members.map((it) => html("option", { value: it.game }, it.name)));
  };
  const fresh = html("option", { value: FRESH }, "Write a new game…");
  const select = html("select", { "aria-label": "Game" }, own, fresh, ...Object.entries(GROUPS).map(group));
  select.onchange = () => {
    const game = select.value === FRESH ? choice("my-game.toml", { text: STARTER }) : choice(select.value);
    change({ ...withGame(game), grid: [] });
  };

  const [about, parameters] = [html("p", { class: "about" }), parameterSliders()];
  fill(place, list, select, about, parameters.element);

  return () => {
    const open = tabs.slice(0, games.length);
    open.forEach((it) => it.update());
    fill(list, ...open.map((it) => it.element), games.length < MOST_GAMES && last);
    const game = state.games[state.chosen];
    const isListed = game.text === null && !isFollowed(game) && start.catalogue.some((it) => it.game === game.name);
    const known = start.catalogue.find((it) => it.game === game.name);
    set(fill(own, known ? `${known.name}, edited` : game.name), { hidden: isListed, disabled: isListed });
    select.value = isListed ? game.name : OWN;
    const good = games[state.chosen].good?.about;
    // An edit of the moves leaves the sentence on them behind.
    fill(about, known && !isListed ? null : good?.about);
    parameters.update();
  };
}
