// The view in which the chosen game, or the sum of all that are open, is played.

import { oneOf, toggle } from "../controls.js";
import { fill, html } from "../dom.js";
import { games } from "../games.js";
import { misereToggle } from "../rules/misere.js";
import { change, refresh, state } from "../state.js";
import { Panels, goodOnes } from "../views/view.js";
import { Desk } from "./desk.js";
import { Match, forget } from "./match.js";
import { Table } from "./table.js";

/** @import { Game } from "../games.js" */
/** @import { View } from "../views/view.js" */
/** @import { Scene } from "./board.js" */

/** @returns {Game[]} */
const played = () => (state.sum ? games : [games[state.chosen]]);

/** @returns {View} */
export function playView() {
  /** @type {Match | null} */
  let match = null;
  let [subject, marksWinning] = ["", false];
  const restart = () => {
    subject = "";
    forget();
    refresh();
  };
  const [desk, tables] = [new Desk(restart), new Panels((/** @type {Game} */ _game) => new Table())];

  const opponent = oneOf("Opponent", { computer: "Against the computer", person: "Two players" }, (opponent) =>
    change({ opponent }),
  );
  const first = oneOf("Who starts", { you: "You start", opponent: "It starts" }, (first) => change({ first }));
  const sum = toggle("Sum of all games", (sum) => change({ sum }));
  const misere = misereToggle("Misère");
  const marks = toggle("Mark winning moves", (isOn) => ((marksWinning = isOn), refresh()));
  const [tools, wall] = [html("div", { class: "toolbar" }), html("div", { class: "tables" })];

  /** @type {(match: Match, number: number) => Scene | null} */
  const scene = ({ turns }, number) => {
    const [older, turn] = [turns.at(-2), turns.at(-1)];
    if (!turn) return null;
    const [part, before] = [turn.situation.parts[number], older?.situation.parts[number]];
    const moves = turn.situation.moves.map((move, i) => ({ ...move, number: i, kind: desk.kindOf(i, marksWinning) }));
    return {
      part,
      moves: moves.filter((move) => move.part === number),
      before: before?.position === part.position ? undefined : before?.sizes,
      choose: desk.choose,
      propose: desk.propose,
    };
  };

  return {
    element: html("div", { class: "play" }, tools, html("div", { class: "playing" }, wall, desk.element)),
    update() {
      const isAgainstComputer = state.opponent === "computer";
      opponent.show(state.opponent);
      first.show(state.first);
      sum.show(state.sum);
      misere.show(played());
      fill(
        tools,
        opponent.element,
        isAgainstComputer && first.element,
        games.length > 1 && sum.element,
        misere.element,
        marks.element,
      );

      const all = played();
      const parts = goodOnes(all).map((good, i) => ({
        game: good.request,
        start: state.games[games.indexOf(all[i])].start || undefined,
      }));
      const starter = Number(isAgainstComputer && state.first === "opponent");
      const wanted = JSON.stringify([parts, isAgainstComputer, starter]);
      if (wanted !== subject) {
        match?.end();
        [subject, match] = [wanted, parts.length === all.length ? new Match(parts, isAgainstComputer, starter) : null];
      }
      desk.element.hidden = !match;
      if (match) desk.show(match, all[0].good?.about.words.at(-1));
      const shown = tables.of(all);
      shown.forEach((table, i) => {
        const opening = match?.turns[0]?.situation.parts[i].position ?? "";
        table.showScene(all[i], match, opening, match && scene(match, i));
      });
      fill(wall, ...shown.map((table) => table.element));
    },
    leave: () => tables.leave(),
    offers() {
      const positions = match?.turn?.situation.parts;
      if (!match || !positions) return [];
      const parts = match.parts.map(({ game }, i) => {
        // Heaps that have run out must still be as many as the game has piles.
        const { kind, sizes, position } = positions[i];
        const piles = played()[i].good?.about.piles ?? [];
        const isShort = kind === "heaps" && sizes.length < piles.length;
        return { game, start: isShort ? piles.map((_, pile) => sizes[pile] ?? 0).join() : position };
      });
      return [
        {
          title: parts.length > 1 ? "The winning moves of this sum" : "Play on from here",
          command: { turn: { parts } },
          files: [],
        },
      ];
    },
  };
}
