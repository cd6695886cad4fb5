// What the library has said of each open game. While a game's rules have a mistake, the rest of the
// page goes on showing the last version that had none.

import { ask } from "./library/ask.js";
import { Lane } from "./library/lane.js";
import { adjust, refresh, state } from "./state.js";

/** @import { Choice } from "./link.js" */

/** How many milliseconds pass between two looks at the server's file. */
const LOOKING = 300;

/**
 * A version of a game that has no mistake.
 * @typedef {{ request: GameRequest, about: About }} Good
 */

/** What the library said as the page began. @type {Start} */
export let start;

/** The server's file, if it has one. @type {{ name: string, version: string, text: string | null } | null} */
export let followed = null;

/** Whether `game` is the server's file. If no file of its name is served, it stands for its text. */
export const isFollowed = (/** @type {Choice} */ game) => game.follows && game.name === followed?.name;

/** @type {(game: Choice) => GameRequest} */
function requestFor(game) {
  const source = isFollowed(game) ? { version: followed?.version } : { name: game.name, text: game.text ?? undefined };
  return { ...source, params: game.params, misere: state.misere };
}

/**
 * `about`, which says "edited" if rules of the user's still bear the name of a built-in game.
 * @type {(request: GameRequest, about: About) => About}
 */
function named(request, about) {
  if (request.text === undefined || start.catalogue.every((it) => it.name !== about.name)) return about;
  const name = `${about.name}, edited`;
  return { ...about, name, title: name + about.title.slice(about.name.length) };
}

export class Game {
  /** @type {Good | null} */
  good = null;
  /** What is wrong with the rules as they now are. @type {Problem | null} */
  problem = null;
  /** The request that was last made, as JSON, and whether its answer has come. */
  key = "";
  isSettled = false;
  lane = new Lane();

  /** @type {(request: GameRequest) => void} */
  load(request) {
    this.key = JSON.stringify(request);
    const isNew = this.lane.want("about", request, async ({ report, error }) => {
      const key = this.key;
      if (report) this.good = { request, about: named(request, report) };
      else if (!this.good) {
        // If the parameters are at fault, their sliders are still needed to mend them.
        const plain = { ...request, params: {} };
        const about = (await ask("about", plain)).report;
        if (key !== this.key) return;
        if (about) this.good = { request: plain, about };
      }
      [this.problem, this.isSettled] = [error ?? null, true];
      refresh();
    });
    if (isNew) this.isSettled = false;
  }
}

/** One for each game of the state. @type {Game[]} */
export let games = [];

/**
 * Asks about whichever games have changed.
 * @returns {void}
 */
export function loadGames() {
  const stale = (/** @type {Choice} */ game) => isFollowed(game) && game.text !== followed?.text;
  if (state.games.some(stale)) {
    adjust({ games: state.games.map((game) => (stale(game) ? { ...game, text: followed?.text ?? null } : game)) });
  }
  const requests = state.games.map(requestFor);
  /** @type {(Game | null)[]} */
  const spare = [...games];
  const claim = (/** @type {number} */ place) => (place < 0 ? null : spare.splice(place, 1, null)[0]);
  // When a game is closed or opened, the others keep their own pictures.
  const isShifted = requests.length !== games.length;
  const same = requests.map((it) =>
    isShifted ? claim(spare.findIndex((game) => game?.key === JSON.stringify(it))) : null,
  );
  games = same.map((game, i) => game ?? claim(i) ?? new Game());
  spare.forEach((game) => game?.lane.cancel());
  games.forEach((game, i) => game.load(requests[i]));
}

/**
 * Takes what the library says at the start, and begins to follow the server's file if it has one.
 * @param {Start} report
 * @returns {Promise<void>}
 */
export async function begin(report) {
  start = report;
  if (!report.first?.is_file) return;
  const name = lastName(report.first.name);
  const look = async () => {
    const seen = (await ask("file", {})).report;
    if (seen && seen.version !== followed?.version) {
      const isFirst = followed === null;
      followed = { name, ...seen };
      if (!isFirst) refresh();
    }
    setTimeout(look, LOOKING);
  };
  await look();
}

/** The sizes at which the piles of a game past the second are held. @type {(about: About) => number[]} */
export const fixedSizes = (about) => about.piles.slice(2).map((_, i) => state.fix[i] ?? 0);

/**
 * The piles of a game past the second, held at their sizes, as a figure is told of them.
 * @type {(about: About) => string[]}
 */
export const fixedPiles = (about) => fixedSizes(about).map((size, i) => `${about.piles[i + 2]}=${size}`);

/** A path without its folders. @type {(path: string) => string} */
export const lastName = (path) => path.replace(/^.*[/\\]/, "");

/**
 * The name of a game's file without its folder and its ending, for naming what is saved.
 * @type {(about: About) => string}
 */
export const stem = (about) => lastName(about.file).replace(/\.[a-z]+$/i, "");
