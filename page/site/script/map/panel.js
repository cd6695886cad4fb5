// One map, of one game or of several overlaid, with its keys and what is pointed at.

import { fill, grouped, html, set } from "../dom.js";
import { state } from "../state.js";
import { camera } from "./camera.js";
import { Frame, Surface } from "./canvas.js";
import { KEYS, listen, pointed } from "./gestures.js";
import { key, scaleKey, shapeKey } from "./legend.js";
import { paintLine } from "./line.js";
import { paintOverlay, paintPlane } from "./plane.js";
import { Pointer } from "./pointing.js";
import { Cells, MARK } from "./raster.js";
import { Slices } from "./slices.js";

/** @import { Good } from "../games.js" */
/** @import { Layout } from "./camera.js" */
/** @import { LawPanel } from "./law.js" */
/** @import { Sheet } from "./plane.js" */

/** A game on a map. @typedef {{ good: Good, number: number, law: LawPanel }} Subject */

const HOW = matchMedia("(pointer: coarse)").matches
  ? "Tap a cell to see its moves. Drag to move, and pinch to zoom."
  : "Point at a cell to see its moves. Drag to move, and scroll to zoom.";

export class MapPanel {
  /** @type {Subject[]} */
  #subjects = [];
  /** One for each subject. @type {{ cells: Cells, pointer: Pointer }[]} */
  #layers = [];
  #surface = new Surface(
    (pen) => this.#paint(pen),
    () => this.show(this.#subjects),
  );
  #work = html("div", { class: "over" });
  #legend = html("div", { class: "legend" });
  #readout = html("div", { class: "readout", "aria-live": "polite" });
  #slices = new Slices();
  #frame = html("div", { class: "frame" }, this.#surface.element, this.#work);
  element = html("div", { class: "picture" });
  #explained = "";

  /** @param {Layout} layout */
  constructor(layout) {
    this.layout = layout;
    set(this.#surface.element, { class: layout, tabindex: 0, role: "application" });
    listen(this.#surface.element, layout, () => this.#view());
  }

  /** @returns {Frame} */
  #view() {
    return new Frame(this.#surface, camera(this.layout));
  }

  /** @type {() => boolean} */
  #wantsValues = () => this.layout === "line" || (state.layer === "values" && this.#subjects.length === 1);

  /** @type {(subjects: Subject[]) => void} */
  show(subjects) {
    this.#subjects = subjects;
    this.#layers.splice(subjects.length).forEach((it) => [it.cells, it.pointer].forEach((part) => part.leave()));
    while (this.#layers.length < subjects.length) {
      this.#layers.push({ cells: new Cells(this.redraw), pointer: new Pointer(this.redraw) });
    }
    const [{ good }] = subjects;
    const titles = subjects.map((it) => it.good.about.title).join(" and ");
    set(this.#surface.element, { "aria-label": `Map of ${titles}. ${KEYS}` });
    const hasSlices = subjects.length === 1 && good.about.kind === "space";
    if (hasSlices) void this.#slices.follow(good);
    else this.#slices.leave();
    fill(this.element, this.#frame, this.#legend, this.#readout, hasSlices && this.#slices.element);
    fill(this.#work, ...this.#layers.map((it) => it.cells.lane.element));
    if (this.#surface.width === 0) return;

    const [frame, at] = [this.#view(), pointed[this.layout]];
    this.#layers.forEach(({ cells, pointer }, i) => {
      cells.follow(subjects[i].good, frame, this.#wantsValues());
      pointer.follow(subjects[i].good, subjects[i].number, frame, at);
    });
    const lines = this.#layers.map(({ pointer }, i) =>
      subjects.length > 1 ? html("p", {}, shapeKey(i, ""), pointer.element) : pointer.element,
    );
    fill(this.#readout, ...(at ? lines : [HOW]));
    this.redraw();
  }

  /** @type {() => void} */
  redraw = () => {
    const seeing = camera(this.layout);
    this.#layers.forEach((it) => it.cells.rasters.at(-1)?.fit(seeing));
    set(this.#surface.element, { "data-at-foot": seeing.y === 0 });
    this.#surface.redraw();
    set(this.#surface.element, { "data-stale": this.#layers.some((it) => it.cells.isStale) });
    this.#explain();
  };

  /** @returns {Sheet[]} */
  #sheets() {
    return this.#layers.map(({ cells, pointer }, i) => ({
      about: this.#subjects[i].good.about,
      rasters: cells.rasters,
      law: this.#subjects[i].law.law,
      pointing: pointer.pointing,
      inValues: this.#wantsValues() && (cells.rasters.at(-1)?.layers ?? 0) > 0,
    }));
  }

  /** @type {(pen: import("./canvas.js").Pen) => void} */
  #paint(pen) {
    const [sheets, frame, cell] = [this.#sheets(), this.#view(), pointed[this.layout]?.cell];
    if (this.layout === "line") paintLine(pen, frame, sheets, cell);
    else if (sheets.length === 1) paintPlane(pen, frame, sheets[0], cell);
    else paintOverlay(pen, frame, sheets, cell);
    // A canvas cannot be asked whether its picture is new, so the benchmark reads this.
    set(this.#surface.element, { "data-picture": sheets[0].rasters.at(-1)?.number });
  }

  /** @returns {void} */
  #explain() {
    const sheets = this.#sheets();
    const [{ about, inValues, rasters }] = sheets;
    const raster = rasters.at(-1);
    if (!raster) return void fill(this.#legend, (this.#explained = ""));
    const has = (/** @type {number} */ mark) => sheets.length === 1 && raster.marks.includes(mark);
    const marks = [has(MARK.draw), has(MARK.infinite), has(MARK.absent)];
    const { step } = raster.window;
    const lacksValues = this.#wantsValues() && !inValues;
    const explained = JSON.stringify([
      sheets.map((it) => it.about.title),
      inValues,
      lacksValues,
      raster.largest,
      marks,
      step,
    ]);
    if (explained === this.#explained) return;
    this.#explained = explained;
    const isShaded = inValues && this.layout === "plane";
    const bin = this.layout === "line" ? `${grouped(step)} sizes` : `${grouped(step)} × ${grouped(step)} positions`;
    const notes = [
      step > 1 && `A dot stands for ${bin}, and is cold if any is.`,
      lacksValues && (about.has_values ? "Values are worked out only nearer to 0." : "A blocking game has no values."),
    ];
    const own = [key(isShaded ? "bright" : "cold", "cold: whoever moves loses"), isShaded && scaleKey(raster.largest)];
    fill(
      this.#legend,
      ...(sheets.length > 1 ? sheets.map((it, i) => shapeKey(i, it.about.title)) : own),
      marks[0] && key("draw", "draw"),
      marks[1] && key("infinite", "hot, with no finite value"),
      marks[2] && key("absent", "no position"),
      ...notes.map((note) => note && html("span", {}, note)),
    );
  }

  /** @returns {void} */
  leave() {
    this.#slices.leave();
    this.#layers.forEach((it) => [it.cells, it.pointer].forEach((part) => part.leave()));
  }
}
