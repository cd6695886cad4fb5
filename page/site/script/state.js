// The state of the page, kept in step with its address and with the browser's history.

import { USUAL, fromLink, toLink } from "./link.js";
import { recall, remember } from "./storage.js";

/** @import { Choice, State } from "./link.js" */

/** The address follows keys and gestures once in so many milliseconds, since browsers limit how often it may change. */
const SETTLING = 200;

/** It is replaced at each change, and never altered. */
export let state = USUAL;

/** @type {(() => void)[]} */
const watchers = [];
let isDue = false;
let timer = 0;
/** What the last entry of the history was made for. */
let lastTopic = "";

/**
 * Calls `watcher` after each change of the state, or of anything else that is shown.
 * @type {(watcher: () => void) => void}
 */
export const watch = (watcher) => void watchers.push(watcher);

/**
 * Tells the watchers, once for all changes that are made together.
 * @returns {void}
 */
export function refresh() {
  if (isDue) return;
  isDue = true;
  queueMicrotask(() => {
    isDue = false;
    watchers.forEach((watcher) => watcher());
  });
}

/** @type {(how?: "pushState" | "replaceState") => void} */
function record(how = "replaceState") {
  clearTimeout(timer);
  try {
    history[how](null, "", toLink(state));
  } catch {
    // Past its limit one browser throws, and another does nothing. Both show in the address.
  }
  timer = location.hash === toLink(state) ? 0 : setTimeout(record, 1000);
}

/**
 * Changes the state, in a way that Back undoes. Changes that follow each other under one `topic`,
 * such as the keys of one edit, are undone together.
 * @param {Partial<State>} changes
 * @param {string} [topic]
 * @returns {void}
 */
export function change(changes, topic = "") {
  const [before, isNew] = [toLink(state), topic === "" || topic !== lastTopic];
  if (isNew && timer) record();
  state = { ...state, ...changes };
  if (toLink(state) !== before) {
    lastTopic = topic;
    if (isNew) record("pushState");
    else timer ||= setTimeout(record, SETTLING);
  }
  refresh();
}

/**
 * Changes the state with no new entry in the history, as a gesture does.
 * @param {Partial<State>} changes
 * @returns {void}
 */
export function adjust(changes) {
  state = { ...state, ...changes };
  timer ||= setTimeout(record, SETTLING);
  refresh();
}

/**
 * The games, with `changes` made to that of this `number`.
 * @type {(changes: Partial<Choice>, number?: number) => Pick<State, "games">}
 */
export const withGame = (changes, number = state.chosen) => ({
  games: state.games.map((game, i) => (i === number ? { ...game, ...changes } : game)),
});

/**
 * Takes the state from the address, now and whenever that changes.
 * @param {State} otherwise for an address that names no game
 * @returns {void}
 */
export function followAddress(otherwise) {
  const read = () => {
    clearTimeout(timer);
    [state, timer, lastTopic] = [fromLink(location.hash) ?? otherwise, 0, ""];
    refresh();
  };
  addEventListener("popstate", read);
  // A reload may come before the address has caught up with the last keys.
  addEventListener("pagehide", () =>
    remember("sessionStorage", "ahead", timer ? `${location.hash} ${toLink(state)}` : ""),
  );
  const [behind, ahead] = recall("sessionStorage", "ahead")?.split(" ") ?? [];
  if (ahead && behind === location.hash) history.replaceState(null, "", ahead);
  read();
}
