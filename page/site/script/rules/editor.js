// The rules of the chosen game as text, which can be edited, opened and saved.

import { button } from "../controls.js";
import { download, fill, html, set } from "../dom.js";
import { followed, games, isFollowed, lastName, start } from "../games.js";
import { ask } from "../library/ask.js";
import { choice } from "../link.js";
import { change, refresh, state, withGame } from "../state.js";
import { isInFile, problemBox, sentence } from "../words.js";
import { characters, highlight } from "./highlight.js";
import { misereToggle } from "./misere.js";

/**
 * `name`, with a number if another open game has a file of that name. A command must tell them apart.
 * @type {(name: string) => string}
 */
function ownName(name) {
  const ending = /(\.(toml|csv|tsv|edges))?$/i;
  const others = state.games.filter((game, i) => i !== state.chosen && game.text !== null);
  const isFree = (/** @type {string} */ tried) =>
    others.every((it) => it.name.replace(ending, "") !== tried.replace(ending, ""));
  return [name, ...[2, 3, 4].map((number) => name.replace(ending, `-${number}$&`))].find(isFree) ?? name;
}

/** Scrolls `frame`, and not the page, until `inner` is in sight. @type {(frame: Element, inner: Element | null) => void} */
function reveal(frame, inner) {
  if (!inner) return;
  const [outer, { top, bottom }] = [frame, inner].map((it) => it.getBoundingClientRect());
  frame.scrollBy(0, Math.min(top - outer.top, 0) + Math.max(bottom + 24 - outer.bottom, 0));
}

/** Why the last file could not be opened, and the games at that time. @type {[Problem, unknown] | null} */
let refusal = null;

/**
 * Puts the rules of `file` in place of the chosen game.
 * @param {File} file
 * @returns {Promise<void>}
 */
async function open(file) {
  // One byte too many is enough for the library to refuse it.
  const read = new Uint8Array(await file.slice(0, start.most_text + 1).arrayBuffer());
  const bytes = btoa(Array.from(read, (byte) => String.fromCharCode(byte)).join(""));
  const { report, error } = await ask("decode", { name: file.name, bytes });
  if (error) refusal = [error, state.games];
  else change({ ...withGame(choice(ownName(file.name), { text: report.replace(/\r\n?/g, "\n") })), grid: [] });
  refresh();
}

/**
 * @param {HTMLElement} place
 * @returns {() => void} what keeps it up to date
 */
export function rulesEditor(place) {
  const area = html("textarea", {
    "aria-label": "Rules",
    "aria-describedby": "problems",
    spellcheck: "false",
    autocapitalize: "off",
    autocomplete: "off",
    autocorrect: "off",
  });
  area.oninput = () => {
    const name = ownName(state.games[state.chosen].name);
    change(withGame({ name, text: area.value, follows: false }), `rules ${state.chosen}`);
  };
  const backdrop = html("pre", { "aria-hidden": "true" });
  const frame = html("div", { class: "editor" }, html("div", {}, backdrop, area));

  const chooser = html("input", { type: "file", accept: ".toml,.csv,.tsv,.edges,.txt", hidden: true });
  chooser.onchange = () => {
    if (chooser.files?.[0]) void open(chooser.files[0]);
    chooser.value = "";
  };
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files[0]) return;
    event.preventDefault();
    void open(event.dataTransfer.files[0]);
  });
  const save = () => {
    const { good, problem } = games[state.chosen];
    const name = lastName(good && !problem ? good.about.file : state.games[state.chosen].name);
    download(/\.(toml|csv|tsv|edges)$/i.test(name) ? name : `${name}.toml`, area.value);
  };
  const follow = button("Follow it again", () => change(withGame({ follows: true })), "quiet");
  const [origin, problems] = [html("p", { class: "origin" }), html("div", { id: "problems" })];
  const settings = html("p", { class: "origin" });
  const [words, source] = [html("pre"), html("p", { class: "muted" })];
  const misere = misereToggle("Misère: whoever cannot move wins");
  const buttons = [button("Open file", () => chooser.click(), "quiet"), button("Save file", save, "quiet")];
  fill(
    place,
    html("div", { class: "bar" }, html("h2", {}, "Rules"), ...buttons, chooser),
    origin,
    misere.element,
    settings,
    frame,
    problems,
    html("details", {}, html("summary", {}, "The rules in words"), words, source),
  );

  let drawn = "";
  return () => {
    const [chosen, game] = [state.games[state.chosen], games[state.chosen]];
    const about = game.good?.about;
    misere.show([game]);
    misere.element.hidden = state.view === "play";
    const moved = about?.params.filter((it) => it.value !== it.default).map((it) => `${it.name} = ${it.value}`) ?? [];
    fill(settings, moved.length > 0 && `In place of the text’s values: ${moved.join(", ")}.`);
    const isCurrent = game.isSettled && (!game.problem || game.good?.request.name === chosen.name);
    const text =
      chosen.text ?? (isFollowed(chosen) ? null : isCurrent ? about?.text : game.isSettled ? "" : area.value);
    if (area.value !== (text ?? "")) area.value = text ?? "";
    set(area, { readonly: text === null, placeholder: text === null && "The file cannot be shown here." });
    if (isFollowed(chosen)) fill(origin, `Following ${chosen.name}: the page changes as you save it.`);
    else if (chosen.name === followed?.name)
      fill(origin, `Edited here, and no longer following ${chosen.name}. `, follow);
    else fill(origin);

    const failure = refusal?.[1] === state.games ? refusal[0] : game.problem;
    const warnings = game.problem ? [] : (about?.warnings ?? []).slice(0, 5);
    const key = JSON.stringify([text, failure, warnings, game.isSettled, about?.words, about?.source, about?.remark]);
    if (key === drawn) return;
    drawn = key;
    const builtIn = start.catalogue.map((it) => it.game).filter((name) => name !== chosen.name || chosen.text !== null);
    /** @type {(problem: Problem | null, kind: string) => { from: number, to: number, kind: string }[]} */
    const mark = (problem, kind) => {
      const at = game.isSettled && problem?.place;
      const isOwn = at && (isFollowed(chosen) ? lastName(at.name) === chosen.name : !builtIn.includes(at.name));
      if (!isOwn || !isInFile(at)) return [];
      const [from, to] = characters(area.value, at.span);
      return [{ from, to, kind }];
    };
    const marks = [...mark(game.problem, "wrong"), ...warnings.flatMap((it) => mark(it, "doubtful"))];
    const [isTyping, caret] = [document.activeElement === area, area.selectionEnd];
    if (isTyping && caret > 0) marks.push({ from: caret - 1, to: caret, kind: "caret" });
    // A last line that is empty has no height without a character.
    fill(backdrop, ...highlight(area.value, marks), "\n");
    set(area, { "aria-invalid": game.problem !== null && "true" });
    const remark = !game.problem && about?.remark;
    fill(
      problems,
      failure && problemBox(failure),
      ...warnings.map((it) => problemBox(it, "", "limit")),
      remark && problemBox({ is_limit: true, message: remark }),
    );
    // The message has just made the editor shorter.
    if (game.problem) reveal(frame, backdrop.querySelector(isTyping ? ".caret" : ".wrong"));
    fill(words, about?.words.join("\n"));
    fill(source, about?.source && sentence(`source: ${about.source}`));
  };
}
