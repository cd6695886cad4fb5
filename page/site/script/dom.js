// Building elements. Text is only ever added as text, so nothing that a user wrote is read as markup.

/** @typedef {Node | string | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

/**
 * Sets attributes. One that is `true` is set empty, and one that is `false` or undefined is removed.
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @returns {E}
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === undefined) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
  return element;
}

/**
 * Gives `element` just these children. If it has them already it is left alone, and keeps its focus.
 * @template {Element} E
 * @param {E} element
 * @param {...Child} children
 * @returns {E}
 */
export function fill(element, ...children) {
  const wanted = children.filter((child) => child !== null && child !== undefined && child !== false);
  const present = element.childNodes;
  /** @type {(child: Node | string, place: number) => boolean} */
  const isThere = (child, place) =>
    present[place] instanceof Text ? present[place].data === child : present[place] === child;
  if (wanted.length !== present.length || !wanted.every(isThere)) element.replaceChildren(...wanted);
  return element;
}

/**
 * An HTML element.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function html(tag, attributes = {}, ...children) {
  return fill(set(document.createElement(tag), attributes), ...children);
}

/**
 * An SVG element.
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 * @returns {SVGElementTagNameMap[K]}
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), ...children);
}

/**
 * An element of `index.html`.
 * @param {string} id
 * @returns {HTMLElement}
 */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/**
 * Lets the browser save a file.
 * @param {string} name
 * @param {BlobPart} content
 * @returns {void}
 */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** @type {(value: number, least: number, most: number) => number} */
export const clamp = (value, least, most) => Math.max(least, Math.min(value, most));

/**
 * The numbers from `first` to `last`, both included.
 * @type {(first: number, last: number) => number[]}
 */
export const range = (first, last) => Array.from({ length: last - first + 1 }, (_, i) => first + i);

/**
 * A number with its digits in groups, once it is long enough to need that.
 * @type {(number: number) => string}
 */
export const grouped = (number) => (number < 10_000 ? String(number) : number.toLocaleString("en"));
