// The switch to misère play, which holds for all open games.

import { toggle } from "../controls.js";
import { change, state } from "../state.js";

/**
 * It is shown the games that it stands beside. If their own rules say misère, it cannot be turned off.
 * @param {string} label
 * @returns {import("../controls.js").Control<import("../games.js").Game[]>}
 */
export function misereToggle(label) {
  const { element, show } = toggle(label, (misere) => change({ misere }));
  return {
    element,
    show(games) {
      const isFixed = games.every((game) => game.good?.about.is_always_misere);
      show(state.misere || isFixed);
      element.querySelector("input")?.toggleAttribute("disabled", isFixed);
    },
  };
}
