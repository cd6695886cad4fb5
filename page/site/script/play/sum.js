// The value of each part of a sum, and their XOR, in binary.

import { html, range } from "../dom.js";
import { unbroken } from "../words.js";

/**
 * @param {Situation} situation
 * @returns {HTMLElement | null} nothing unless there are several values to add
 */
export function xorTable({ parts, total }) {
  const terms = parts.flatMap((part) =>
    part.terms.map(({ name, value }) => ({ name: parts.length > 1 ? `${part.title}, ${name}` : name, value })),
  );
  if (total === null || terms.length < 2) return null;
  const width = Math.max(3, ...terms.map((term) => term.value.toString(2).length));
  const row = (/** @type {{ name: string, value: number }} */ { name, value }) => {
    const digits = [...value.toString(2).padStart(width, "0")];
    const cells = digits.map((digit) => html("td", { class: digit === "1" ? "bit on" : "bit" }, digit));
    return html("tr", {}, html("th", { scope: "row" }, unbroken(name)), html("td", {}, String(value)), ...cells);
  };
  const places = range(1, width).map((place) =>
    html("th", { class: "bit", scope: "col" }, String(2 ** (width - place))),
  );
  return html(
    "table",
    { class: "xor" },
    html("caption", {}, total === 0 ? "The XOR is 0, so whoever moves loses." : "A winning move makes the XOR 0."),
    html(
      "thead",
      {},
      html("tr", {}, html("th", { scope: "col" }, "Part"), html("th", { scope: "col" }, "Value"), ...places),
    ),
    html("tbody", {}, ...terms.map(row)),
    html("tfoot", {}, row({ name: "XOR", value: total })),
  );
}
