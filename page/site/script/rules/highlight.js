// The text of a rule file in colour, with the places of its problems marked.

import { html } from "../dom.js";

/** A longer text is left plain, so that typing stays quick. */
const MOST_COLOURED = 20_000;

const TOKENS =
  /(?<text>"[^"\n]*"?|'[^'\n]*'?)|(?<comment>#.*)|(?<header>^[ \t]*\[.*\])|(?<key>^[ \t]*[\w-]+(?=[ \t]*=))/gm;

/** @typedef {{ from: number, to: number, kind: string }} Stretch */

/**
 * The characters of `text` that the library's `span` of bytes stands for. An empty span gets the
 * character beside it, so that it can be seen.
 * @param {string} text
 * @param {Pair} span
 * @returns {Pair}
 */
export function characters(text, span) {
  const bytes = new TextEncoder().encode(text);
  const [from, to] = span.map((end) => new TextDecoder().decode(bytes.subarray(0, end)).length);
  if (text.slice(from, to).trim()) return [from, to];
  return (text[from] ?? "\n") === "\n" && from > 0 ? [from - 1, from] : [from, from + 1];
}

/**
 * @param {string} text
 * @param {Stretch[]} marks
 * @returns {(string | HTMLElement)[]}
 */
export function highlight(text, marks) {
  const tokens = [...(text.length <= MOST_COLOURED ? text.matchAll(TOKENS) : [])].map((token) => ({
    from: token.index,
    to: token.index + token[0].length,
    kind: Object.entries(token.groups ?? {}).find(([, part]) => part)?.[0] ?? "",
  }));
  const all = [...tokens, ...marks];
  const cuts = [...new Set([0, text.length, ...all.flatMap((it) => [it.from, it.to])])].sort((a, b) => a - b);
  return cuts.slice(1).map((to, i) => {
    const kinds = all.filter((it) => it.from <= cuts[i] && to <= it.to).map((it) => it.kind);
    const piece = text.slice(cuts[i], to);
    return kinds.length ? html("span", { class: kinds.join(" ") }, piece) : piece;
  });
}
