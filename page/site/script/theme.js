// Light and dark, and the colours of the style sheet for what is drawn on a canvas.

import { html, set } from "./dom.js";
import { recall, remember } from "./storage.js";

const root = document.documentElement;
const system = matchMedia("(prefers-color-scheme: dark)");

/** @type {Map<string, string>} */
const known = new Map();

/** @type {() => "light" | "dark"} */
export const theme = () => ((root.dataset.theme ?? (system.matches && "dark")) === "dark" ? "dark" : "light");

/**
 * The colour of the variable `--name`, as `rgb(…)`.
 * @param {string} name
 * @returns {string}
 */
export function colour(name) {
  const key = `${theme()} ${name}`;
  if (!known.has(key)) {
    const probe = document.body.appendChild(html("span"));
    probe.style.color = `var(--${name})`;
    known.set(key, getComputedStyle(probe).color);
    probe.remove();
  }
  return known.get(key) ?? "";
}

/** @type {(name: string) => number[]} */
export const channels = (name) => (colour(name).match(/[\d.]+/g) ?? []).slice(0, 3).map(Number);

/**
 * Takes the theme that was chosen last time, and calls `changed` whenever it changes.
 * @param {() => void} changed
 * @returns {() => void} what switches between the two
 */
export function followTheme(changed) {
  system.onchange = changed;
  set(root, { "data-theme": recall("localStorage", "theme") ?? undefined });
  return () => {
    root.dataset.theme = theme() === "dark" ? "light" : "dark";
    remember("localStorage", "theme", theme());
    changed();
  };
}
