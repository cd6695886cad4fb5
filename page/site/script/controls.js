// The controls that several views have. Each shows a value that it is given, and tells of a change.

import { clamp, fill, html, set, svg } from "./dom.js";

/**
 * @template T
 * @typedef {{ element: HTMLElement, show: (value: T) => void }} Control
 */

const ICONS = {
  plus: "M8 3v10M3 8h10",
  minus: "M3 8h10",
  close: "M4 4l8 8M12 4l-8 8",
  home: "M2.5 8 8 3l5.5 5M4 7v6h8V7",
  link: "M6.5 9.5l3-3M7.5 4.5l1-1a2.8 2.8 0 0 1 4 4l-1 1M8.5 11.5l-1 1a2.8 2.8 0 0 1-4-4l1-1",
  save: "M8 2.5v8M4.5 7.5 8 11l3.5-3.5M3 13.5h10",
  theme: "M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2v12M8 5h5M8 8h6M8 11h5",
  fold: "M2.5 3h11v10h-11zM6.5 3v10",
  play: "M5 3v10l8-5z",
  pause: "M5.5 3v10M10.5 3v10",
  back: "M10 3.5 5.5 8l4.5 4.5",
  on: "M6 3.5 10.5 8 6 12.5",
};

/** @type {(name: keyof typeof ICONS) => SVGElement} */
export const icon = (name) =>
  svg("svg", { class: "icon", viewBox: "0 0 16 16", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));

/**
 * A button. While it is marked by `enable` as not usable it does nothing, but keeps the focus.
 * @param {string} label
 * @param {() => unknown} act
 * @param {string} [kind] its class
 * @returns {HTMLButtonElement}
 */
export function button(label, act, kind) {
  const element = html("button", { type: "button", class: kind }, label);
  element.onclick = () => element.ariaDisabled !== "true" && void act();
  return element;
}

/** @type {(element: Element, isUsable: boolean) => void} */
export const enable = (element, isUsable) => void set(element, { "aria-disabled": !isUsable && "true" });

/**
 * A button that shows an icon, and has `label` as its name.
 * @param {keyof typeof ICONS} name
 * @param {string} label
 * @param {() => unknown} act
 * @returns {HTMLButtonElement}
 */
export function iconButton(name, label, act) {
  return set(fill(button("", act, "square"), icon(name)), { "aria-label": label, title: label });
}

/**
 * A few buttons of which one is pressed.
 * @template {string} T
 * @param {string} label
 * @param {Record<T, string>} labels
 * @param {(value: T) => void} change
 * @returns {Control<T>}
 */
export function oneOf(label, labels, change) {
  const values = /** @type {T[]} */ (Object.keys(labels));
  const buttons = values.map((value) => button(labels[value], () => change(value)));
  return {
    element: html("div", { class: "one-of", role: "group", "aria-label": label }, ...buttons),
    show: (shown) => buttons.forEach((it, i) => set(it, { "aria-pressed": String(values[i] === shown) })),
  };
}

/**
 * @param {string} label
 * @param {(isOn: boolean) => void} change
 * @returns {Control<boolean>}
 */
export function toggle(label, change) {
  const input = html("input", { type: "checkbox" });
  input.onchange = () => change(input.checked);
  return {
    element: html("label", { class: "field" }, input, label),
    show: (isOn) => void (input.checked = isOn),
  };
}

/**
 * A field for a whole number, which may be typed as `1e6` or `1,000,000`. One that is out of bounds
 * is taken to the nearest bound.
 * @param {string} label
 * @param {Pair} bounds
 * @param {(value: number) => void} change
 * @returns {Control<number | null>}
 */
export function numberField(label, [least, most], change) {
  const input = html("input", { type: "text", inputmode: "numeric", placeholder: "auto", size: 3 });
  const show = (/** @type {number | null} */ value) => {
    input.value = String(value ?? "");
    input.size = Math.max(input.value.length, most > 999 ? 4 : 2);
  };
  let isTyping = false;
  input.oninput = () => {
    isTyping = true;
    input.setCustomValidity("");
  };
  input.onblur = () => (isTyping = false);
  input.onchange = () => {
    const value = Number(input.value.replace(/[,_\s](?=\d{3})/g, "").replace(/^10\^/, "1e"));
    if (input.value.trim() === "" || !Number.isInteger(value)) {
      input.setCustomValidity(`Write a whole number from ${least} to ${most}.`);
      return void input.reportValidity();
    }
    isTyping = false;
    show(clamp(value, least, most));
    change(clamp(value, least, most));
  };
  return {
    element: html("label", { class: "field" }, label, input),
    show: (value) => void (isTyping || show(value)),
  };
}

/**
 * A slider with its name before it and its value after.
 * @param {(value: number) => void} change
 * @returns {Control<{ label: string, value: number, most: number }>}
 */
export function slider(change) {
  const [name, input, number] = [html("span"), html("input", { type: "range", min: 0 }), html("span")];
  input.oninput = () => change(input.valueAsNumber);
  return {
    element: html("label", { class: "field slider" }, name, input, set(number, { "aria-hidden": "true" })),
    show({ label, value, most }) {
      fill(name, label);
      fill(number, String(value));
      input.max = String(most);
      input.valueAsNumber = value;
    },
  };
}

/**
 * Opens a dialogue over the page.
 * @param {string} title
 * @param {...import("./dom.js").Child} content
 * @returns {HTMLDialogElement}
 */
export function openDialogue(title, ...content) {
  const head = html(
    "div",
    { class: "bar" },
    html("h2", {}, title),
    iconButton("close", "Close", () => dialog.close()),
  );
  /** @type {HTMLDialogElement} */
  const dialog = html("dialog", { "aria-label": title, closedby: "any" }, head, ...content);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.appendChild(dialog).showModal();
  return dialog;
}

/**
 * Copies `text`, and says so on the element `told` for a moment.
 * @param {string} text
 * @param {HTMLElement} told
 * @returns {Promise<void>}
 */
export async function copy(text, told) {
  try {
    await navigator.clipboard.writeText(text);
    set(told, { "data-told": "Copied" });
    setTimeout(() => set(told, { "data-told": false }), 1500);
  } catch {
    prompt("Copy this:", text);
  }
}
