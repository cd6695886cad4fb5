// Requests of which only the newest counts, with their progress and their failure on show.

import { button } from "../controls.js";
import { fill, html, set } from "../dom.js";
import { problemBox } from "../words.js";
import { ask } from "./ask.js";

/** Work that takes fewer milliseconds shows no progress. */
const PATIENCE = 350;

export class Lane {
  /**
   * Where the progress or the failure shows. Whoever has the lane gives it a place. It is marked
   * `data-behind` until the newest request has succeeded, which dims an older picture that follows it.
   */
  element = html("div", { class: "lane" });
  #task = html("span");
  #bar = html("progress", { max: 1, "aria-label": "Progress" });
  #working = html(
    "div",
    { class: "working" },
    this.#task,
    this.#bar,
    button("Stop", () => this.#stop(), "quiet"),
  );
  #retry = button("Try again", () => this.#again(), "quiet");
  #controller = new AbortController();
  /** @type {number[]} */
  #timers = [];
  #key = "";
  #again = () => {};

  /** @param {string} [advice] what to do on this page when a limit is reached */
  constructor(advice = "") {
    this.advice = advice;
  }

  /**
   * Cancels the older request and makes this one, unless they are the same. `done` gets its reply,
   * unless a newer request is made first.
   * @template {keyof Requests} K
   * @param {K} kind
   * @param {Requests[K][0]} body
   * @param {(reply: Reply<Requests[K][1]>) => void} done
   * @param {number} [delay] milliseconds in which a newer request costs nothing
   * @returns {boolean} whether the request is new
   */
  want(kind, body, done, delay = 0) {
    const key = JSON.stringify([kind, body]);
    if (key === this.#key) return false;
    this.cancel();
    this.#key = key;
    this.#again = () => {
      this.cancel();
      this.want(kind, body, done);
    };
    const { signal } = (this.#controller = new AbortController());
    const send = async () => {
      const reply = await ask(kind, body, signal, (progress) => this.#show(progress));
      if (signal.aborted) return;
      this.#settle();
      if (reply.error?.is_broken) fill(this.element, problemBox(reply.error), this.#retry);
      else if (reply.error) fill(this.element, problemBox(reply.error, this.advice));
      else set(this.element, { "data-behind": false });
      done(reply);
    };
    this.#show({ task: "", done: null });
    set(this.element, { "aria-busy": "true", "data-behind": true });
    this.#timers.push(setTimeout(() => fill(this.element, this.#working), delay + PATIENCE));
    if (delay > 0) this.#timers.push(setTimeout(send, delay));
    else void send();
    return true;
  }

  /** @returns {void} */
  cancel() {
    this.#controller.abort();
    this.#key = "";
    this.#settle();
  }

  /** @returns {void} */
  #settle() {
    this.#timers.splice(0).forEach(clearTimeout);
    set(fill(this.element), { "aria-busy": false });
  }

  /** @type {(progress: Progress) => void} */
  #show({ task, done }) {
    fill(this.#task, task ? `Working out ${task}` : "Working");
    set(this.#bar, { value: done ?? undefined });
  }

  /** The same request is not made again until the user asks for that. @returns {void} */
  #stop() {
    this.#controller.abort();
    this.#settle();
    fill(this.element, html("div", { class: "working" }, html("span", {}, "Stopped."), this.#retry));
    this.#retry.focus();
  }
}
