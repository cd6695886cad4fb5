// The law of one game, how sure it is, and its proof on request.

import { button } from "../controls.js";
import { download, fill, html } from "../dom.js";
import { stem } from "../games.js";
import { Lane } from "../library/lane.js";
import { badge, withCode } from "../words.js";

/** @import { Good } from "../games.js" */

/** The search waits so many milliseconds, so that the map comes first and typing starts none. */
const DELAY = 200;

/** A report without its first line, which is the title. @type {(text: string) => HTMLElement} */
const account = (text) => html("div", { class: "account", tabindex: 0 }, ...withCode(text.replace(/^.*\n/, "").trim()));

export class LawPanel {
  /** Nothing while it is being sought. @type {Law | null} */
  law = null;
  #lane = new Lane();
  #proofLane = new Lane();
  #found = html("div");
  #proof = html("div", { class: "proof" });
  #name = html("span");
  #head = html("h3", { "aria-live": "polite" }, this.#name);
  element = html("section", { class: "law" });
  /** Whether the user has opened the law in full, or closed it. @type {boolean | undefined} */
  #isRead;

  /** @param {() => void} arrived */
  constructor(arrived) {
    this.arrived = arrived;
    fill(this.element, this.#head, this.#found, this.#lane.element, this.#proofLane.element, this.#proof);
  }

  /**
   * @param {Good} good
   * @param {string} name its heading
   * @returns {void}
   */
  follow(good, name) {
    fill(this.#name, name);
    const done = (/** @type {Reply<Law>} */ { report }) => {
      this.law = report ?? null;
      this.#show(good);
      this.arrived();
    };
    if (!this.#lane.want("law", good.request, done, DELAY)) return;
    this.law = null;
    this.#proofLane.cancel();
    fill(this.#head, this.#name);
    fill(this.#found, html("p", { class: "statement muted" }, "…"));
    fill(this.#proof);
  }

  /** @type {(good: Good) => void} */
  #show(good) {
    const { law } = this;
    if (!law) return void fill(this.#found);
    // Alone beside a map, it has room for all of it.
    const { offsetLeft, parentElement: row } = this.element;
    const open = this.#isRead ?? (row?.childElementCount === 2 && offsetLeft > row.offsetLeft);
    const summary = html("summary", {}, "In full");
    const details = html("details", { open }, summary, account(law.text));
    summary.onclick = () => void (this.#isRead = !details.open);
    const prove = button(
      law.status === "proved" ? "Show the proof" : "Try to prove it",
      () => this.#prove(good),
      "quiet",
    );
    fill(this.#head, this.#name, badge(law.status, law.standing), prove);
    const statement = html("p", { class: "statement" }, law.statement);
    fill(this.#found, statement, law.doubt && html("p", { class: "doubt" }, law.doubt), details);
  }

  /** @type {(good: Good) => void} */
  #prove(good) {
    this.#proofLane.cancel();
    fill(this.#proof);
    this.#proofLane.want("prove", good.request, (reply) => {
      if (reply.error) return;
      const { report, bytes } = reply;
      const save = () => download(`${stem(good.about)}-certificate.json`, bytes);
      const title = report.status === "proved" ? "Proof of the cold positions" : "No proof was found";
      const text = account(report.text.replace(/\nStatus: .*/, ""));
      fill(this.#proof, html("h3", {}, title, bytes.length > 0 && button("Save certificate", save, "quiet")), text);
    });
  }

  /** @returns {void} */
  leave() {
    if (this.#lane.element.ariaBusy) this.#lane.cancel();
    this.#proofLane.cancel();
  }
}
