// A small map of cold positions, for a slice or a choice of parameters.

import { html } from "../dom.js";
import { colour } from "../theme.js";
import { FONT } from "./canvas.js";
import { Raster } from "./raster.js";

/** The pixels of its side. The style sheet shows it at about half that. */
const SIDE = 192;

/** @type {(last: number, about: About, fix: number[]) => WindowRequest} */
export const cornerWindow = (last, about, fix) => ({
  x: [0, about.kind === "line" ? (last + 1) ** 2 - 1 : last],
  y: [0, last],
  step: 1,
  fix,
});

export class Thumbnail {
  element = html("canvas", { class: "thumbnail", width: SIDE, height: SIDE, "aria-hidden": "true" });
  /** @type {Raster | null} */
  #raster = null;
  #ink = "";

  /** Without a reply it is blank. @type {(window: WindowRequest, reply?: Reply<MapReport>) => void} */
  take(window, reply) {
    [this.#raster, this.#ink] = [reply && !reply.error ? new Raster(window, reply.report, reply.bytes) : null, ""];
    this.element.title = reply?.error?.message ?? "";
    this.redraw();
  }

  /** The sizes of one pile are folded into rows, and read like text. @returns {void} */
  redraw() {
    const [pen, raster] = [this.element.getContext("2d"), this.#raster];
    if (!pen || this.#ink === colour("cold")) return;
    pen.fillStyle = this.#ink = colour("cold");
    pen.clearRect(0, 0, SIDE, SIDE);
    [pen.font, pen.textAlign] = [`${SIDE / 5}px ${FONT}`, "center"];
    if (this.element.title) pen.fillText("no map", SIDE / 2, SIDE / 2);
    if (!raster) return;
    const count = Math.round(Math.sqrt(raster.marks.length));
    const cell = SIDE / count;
    const size = raster.cold.length < raster.marks.length / 16 ? Math.max(cell, 5) : cell;
    for (const bin of raster.cold) {
      const [column, row] = [bin % count, Math.floor(bin / count)];
      const top = raster.rows === 1 ? row : count - 1 - row;
      pen.fillRect((column + 0.5) * cell - size / 2, (top + 0.5) * cell - size / 2, size, size);
    }
  }
}
