// What the browser keeps for the page. It may refuse to, as for a page inside another, and then
// nothing is kept.

/** @typedef {"localStorage" | "sessionStorage"} Store */

/** @type {(store: Store, name: string) => string | null} */
export function recall(store, name) {
  try {
    return window[store].getItem(`coldmap ${name}`);
  } catch {
    return null;
  }
}

/** @type {(store: Store, name: string, text: string) => void} */
export function remember(store, name, text) {
  try {
    window[store].setItem(`coldmap ${name}`, text);
  } catch {
    return;
  }
}
