// A slider for each parameter of the chosen game, and their common factor.

import { fill, html, set } from "../dom.js";
import { games } from "../games.js";
import { adjust, change, state, withGame } from "../state.js";

/** A slider reaches at least this far. */
const REACH = 12;

/** @type {(name: string) => Record<string, string>} */
const paramsWithout = (name) =>
  Object.fromEntries(Object.entries(state.games[state.chosen].params).filter(([other]) => other !== name));

/**
 * @param {Parameter} first as it is when the row is made
 * @returns {{ element: HTMLElement, show: (parameter: Parameter) => void }}
 */
function row(first) {
  const { name } = first;
  const isInteger = first.least !== null;
  let usual = first.default;
  const put = (/** @type {string} */ value) => {
    const params = value === usual ? paramsWithout(name) : { ...paramsWithout(name), [name]: value };
    change(withGame({ params }), `parameter ${state.chosen}`);
  };
  const slider = html("input", { type: "range", "aria-label": name, max: 0 });
  const field = html("input", { type: "text", "aria-label": `Value of ${name}`, inputmode: isInteger && "numeric" });
  slider.oninput = () => put(slider.value);
  field.oninput = () => field.value.trim() && put(field.value);
  return {
    element: html("div", { class: "parameter" }, html("var", {}, name), isInteger && slider, field),
    show(parameter) {
      usual = parameter.default;
      const value = state.games[state.chosen].params[name] ?? parameter.default;
      if (document.activeElement !== field) field.value = value;
      // Its ends do not move while it is dragged.
      if (document.activeElement !== slider) {
        const [number, least] = [Number(parameter.value), parameter.least ?? 0];
        set(slider, { min: least, max: Math.max(least + REACH - 1, REACH, 2 * Number(usual), number) });
      }
      slider.value = value;
    },
  };
}

/** @returns {{ element: HTMLElement, update: () => void }} */
export function parameterSliders() {
  const [element, factor] = [html("div", { class: "parameters" }), html("p", { class: "factor" })];
  /** @type {ReturnType<typeof row>[]} */
  let rows = [];
  let layout = "";
  /** The game that was last shown, and its parameters then. @type {[unknown, Parameter[]]} */
  let before = [null, []];

  /** Drops the setting of a parameter whose default was just edited, so that the edit is what counts. */
  const yieldToEdit = (/** @type {Parameter[]} */ params) => {
    const [game, older] = before;
    before = [games[state.chosen], params];
    const edited = params.find((it) => older.some((old) => old.name === it.name && old.default !== it.default));
    const isTyping = document.activeElement instanceof HTMLTextAreaElement;
    if (game === before[0] && edited && isTyping) adjust(withGame({ params: paramsWithout(edited.name) }));
  };

  return {
    element,
    update() {
      const about = games[state.chosen].good?.about;
      const params = about?.params ?? [];
      yieldToEdit(params);
      const wanted = JSON.stringify([state.chosen, params.map((it) => [it.name, it.least === null])]);
      if (wanted !== layout) [layout, rows] = [wanted, params.map(row)];
      rows.forEach((it, i) => it.show(params[i]));
      const gcd = about?.gcd ?? null;
      const names = params.filter((it) => it.least !== null).map((it) => it.name);
      const verdict = gcd === 1 ? "coprime" : gcd ? `common factor ${gcd}` : "";
      fill(
        factor,
        `gcd(${names.join(", ")}) = ${gcd}`,
        verdict && html("strong", { class: gcd !== 1 && "shared" }, verdict),
      );
      fill(element, ...rows.map((it) => it.element), gcd !== null && factor);
    },
  };
}
