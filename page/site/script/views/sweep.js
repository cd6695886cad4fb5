// A sweep as it runs: first the map of each choice, and then its row, a few at a time.

import { ask } from "../library/ask.js";
import { Thumbnail, cornerWindow } from "../map/thumbnail.js";
import { refresh, state } from "../state.js";

/** @import { Good } from "../games.js" */

/** So many rows are worked on at once. */
const AT_ONCE = 2;

/**
 * @typedef {object} Tile one choice of parameters
 * @property {Record<string, string>} params
 * @property {Thumbnail} thumbnail
 * @property {boolean} isDrawn
 * @property {Rows | null} row
 * @property {string | null} failure
 */

/** The largest pile on the map of a choice. @type {(about: About) => number} */
export const tileSide = ({ kind, shown }) =>
  kind === "line" ? Math.floor(Math.sqrt(shown + 1)) - 1 : Math.min(shown, 47);

/** The cell of a tile's row in the column of this `name`. @type {(tile: Tile, name: string) => unknown} */
export const cellOf = ({ row }, name) => row?.rows[0][row.columns.lastIndexOf(name)] ?? null;

export class Sweep {
  /** @type {AbortController | null} */
  #running = null;

  /**
   * @param {Good} good
   * @param {string[]} ranges such as `a=1..6`
   * @param {Record<string, string>[]} choices all that those give, with the last changing fastest
   */
  constructor(good, ranges, choices) {
    this.good = good;
    this.grid = { game: good.request, choices: ranges };
    /** @type {Tile[]} */
    this.tiles = choices.map((params) => ({
      params,
      thumbnail: new Thumbnail(),
      isDrawn: false,
      row: null,
      failure: null,
    }));
  }

  /** How many choices have their row, or the reason for none. @returns {number} */
  get done() {
    return this.tiles.filter((tile) => tile.row || tile.failure).length;
  }

  /** Does whatever is left, unless it is being done. @returns {Promise<void>} */
  async run() {
    if (this.#running) return;
    const { signal } = (this.#running = new AbortController());
    /** @type {(tiles: Tile[], work: (tile: Tile, signal: AbortSignal) => Promise<void>) => Promise<unknown>} */
    const each = (tiles, work) => {
      const worker = async () => {
        for (let tile; !signal.aborted && (tile = tiles.shift()); refresh()) await work(tile, signal);
      };
      return Promise.all(Array.from({ length: AT_ONCE }, worker));
    };
    await each(
      this.tiles.filter((tile) => !tile.isDrawn),
      this.#draw,
    );
    await each(
      this.tiles.filter((tile) => !tile.row && !tile.failure),
      this.#measure,
    );
  }

  /** @returns {void} */
  stop() {
    this.#running?.abort();
    this.#running = null;
  }

  /** @type {(tile: Tile) => GameRequest} */
  #game = (tile) => ({ ...this.good.request, params: { ...this.good.request.params, ...tile.params } });

  /** @type {(tile: Tile, signal: AbortSignal) => Promise<void>} */
  #draw = async (tile, signal) => {
    const window = cornerWindow(tileSide(this.good.about), this.good.about, state.fix);
    const reply = await ask("map", { game: this.#game(tile), window, values: false }, signal);
    if (signal.aborted) return;
    tile.thumbnail.take(window, reply);
    tile.isDrawn = true;
  };

  /** @type {(tile: Tile, signal: AbortSignal) => Promise<void>} */
  #measure = async (tile, signal) => {
    const { report, error } = await ask("row", { grid: this.grid, number: this.tiles.indexOf(tile) }, signal);
    // A row that got no answer is asked for again when the sweep next goes on.
    if (signal.aborted || error?.is_broken) return;
    tile.row = report ?? null;
    tile.failure = error?.message ?? /** @type {string | null} */ (cellOf(tile, "error"));
  };
}
