// The drawing of a game that is a graph.

import { fill, html, set, svg } from "../dom.js";
import { Lane } from "../library/lane.js";
import { OUTCOMES } from "../words.js";
import { key } from "./legend.js";
import { verdict } from "./pointing.js";

/** The pixels of a unit of the layout, across and down, and the height of a node. */
const UNIT = [8, 10];
const HEIGHT = 32;
const MARGIN = 36;

/** @type {(node: GraphNode) => Pair} */
const centre = (node) => [node.at[0] * UNIT[0], node.at[1] * UNIT[1]];

/**
 * The outline of the arrow of a move. It bends, so that it passes the nodes between its ends, and
 * misses the move that leads back.
 * @type {(from: GraphNode, to: GraphNode) => string}
 */
function arrow(from, to) {
  const [[x0, y0], [x1, y1]] = [centre(from), centre(to)];
  const length = Math.hypot(x1 - x0, y1 - y0) || 1;
  const bend = Math.min(y1 > y0 && y1 - y0 < 80 ? 0.06 : 0.3, 130 / length);
  const via = [(x0 + x1) / 2 - (y1 - y0) * bend, (y0 + y1) / 2 + (x1 - x0) * bend];
  /** Where the way from a node towards `via` leaves its box. @type {(node: GraphNode) => Pair} */
  const rim = (node) => {
    const [x, y] = centre(node);
    const share = Math.min(
      ((node.width * UNIT[0]) / 2 + 1) / Math.abs(via[0] - x),
      (HEIGHT / 2 + 1) / Math.abs(via[1] - y),
      1,
    );
    return [x + (via[0] - x) * share, y + (via[1] - y) * share];
  };
  const end = rim(to);
  const turn = Math.atan2(end[1] - via[1], end[0] - via[0]);
  const barb = (/** @type {number} */ aside) => [
    end[0] - 7 * Math.cos(turn + aside),
    end[1] - 7 * Math.sin(turn + aside),
  ];
  return `M${rim(from)}Q${via} ${end}M${barb(0.4)}L${end}L${barb(-0.4)}`;
}

export class GraphDrawing {
  element = html("div", { class: "graph" });
  lane = new Lane();
  /** @type {GraphReport | null} */
  graph = null;
  /** @type {{ box: SVGElement, arrows: SVGElement[] }[]} */
  #drawn = [];
  /** @type {SVGElement | null} */
  #revealed = null;

  /**
   * @param {() => void} arrived
   * @param {(node: GraphNode, isPressed: boolean) => void} pointed
   */
  constructor(arrived, pointed) {
    this.arrived = arrived;
    this.pointed = pointed;
  }

  /** @type {(request: GameRequest) => void} */
  follow(request) {
    this.lane.want("graph", request, ({ report }) => {
      if (report) this.#draw((this.graph = report));
      this.arrived();
    });
  }

  /** @type {(graph: GraphReport) => void} */
  #draw({ nodes }) {
    this.#drawn = nodes.map((node) => {
      const [[x, y], width] = [centre(node), node.width * UNIT[0]];
      const standing = node.value === null ? OUTCOMES[node.outcome].replace("a ", "") : `value ${node.value}`;
      const box = svg(
        "g",
        { transform: `translate(${x} ${y})`, "data-outcome": node.outcome, tabindex: 0, role: "button" },
        svg("rect", { x: -width / 2, y: -HEIGHT / 2, width, height: HEIGHT, rx: 7 }),
        svg("text", { y: -1 }, node.label),
        svg("text", { y: 11, class: "standing" }, standing + (node.has_more ? " …" : "")),
      );
      box.onpointerenter = box.onfocus = () => this.pointed(node, false);
      box.onclick = () => this.pointed(node, true);
      box.onkeydown = (event) => void (event.key === "Enter" && this.pointed(node, true));
      return { box, arrows: node.options.map((to) => svg("path", { d: arrow(node, nodes[to]) })) };
    });
    const width = Math.max(...nodes.map((it) => (it.at[0] + it.width / 2) * UNIT[0])) + 2 * MARGIN;
    const height = Math.max(...nodes.map((it) => centre(it)[1])) + 2 * MARGIN;
    const drawing = svg(
      "svg",
      { viewBox: `${-MARGIN} ${-MARGIN} ${width} ${height}`, width, height, role: "group", "aria-label": "The graph" },
      ...this.#drawn.flatMap((it) => it.arrows),
      ...this.#drawn.map((it) => it.box),
    );
    drawing.style.minWidth = `${0.7 * width}px`;
    fill(this.element, drawing);
  }

  /** Scrolls the drawing, and not the page, to the position of this `name`. @type {(name: string) => void} */
  reveal(name) {
    const box = this.#drawn[this.graph?.nodes.findIndex((node) => node.name === name) ?? -1]?.box;
    if (!box || box === this.#revealed) return;
    this.#revealed = box;
    const [node, frame] = [box, this.element].map((it) => it.getBoundingClientRect());
    this.element.scrollBy(node.x + node.width / 2 - frame.x - frame.width / 2, node.y - frame.y - frame.height / 2);
  }

  /**
   * Lights the position of this `name` and its moves.
   * @param {string | undefined} name
   * @param {(option: GraphNode) => string} kind the class of the move to an option
   * @returns {void}
   */
  light(name, kind) {
    const nodes = this.graph?.nodes ?? [];
    const lit = nodes.findIndex((node) => node.name === name);
    this.#drawn.forEach(({ box, arrows }, i) => {
      const isOption = nodes[lit]?.options.includes(i);
      set(box, { class: i === lit ? "here" : isOption && kind(nodes[i]) });
      arrows.forEach((path, k) => set(path, { class: i === lit && kind(nodes[nodes[i].options[k]]) }));
    });
  }
}

/** A graph with its keys, which tells of the position that is pointed at. */
export class GraphPanel {
  #readout = html("p", { class: "readout", "aria-live": "polite" });
  #legend = html("div", { class: "legend" });
  #drawing = new GraphDrawing(
    () => this.#explain(),
    (node) => this.#point(node),
  );
  element = html(
    "div",
    { class: "picture" },
    this.#drawing.lane.element,
    this.#drawing.element,
    this.#legend,
    this.#readout,
  );

  /** @type {(request: GameRequest) => void} */
  follow(request) {
    this.#drawing.follow(request);
  }

  /** @returns {void} */
  #explain() {
    const { nodes = [], total = 0 } = this.#drawing.graph ?? {};
    const part = nodes.length < total && `The ${nodes.length} positions nearest to the first are drawn, of ${total}.`;
    const draws = nodes.some((node) => node.outcome === "D") && key("drawn-node", "draw");
    fill(this.#readout, "Point at a position to see its moves.");
    fill(this.#legend, key("cold", "cold"), key("hot", "hot"), draws, part);
  }

  /** @type {(node: GraphNode) => void} */
  #point(node) {
    const nodes = this.#drawing.graph?.nodes ?? [];
    this.#drawing.light(node.name, (option) => (option.outcome === "P" ? "option winning" : "option"));
    const winning = node.options.map((to) => nodes[to]).filter((it) => it.outcome === "P");
    const [position, value] = [node.name, node.value === null ? null : String(node.value)];
    const moves = winning.map((it) => ({ to: it.name }));
    const unseen = node.has_more && " Some of its options are not drawn.";
    fill(
      this.#readout,
      ...verdict({ position, outcome: node.outcome, value, winning: moves, has_more: false }),
      unseen,
    );
  }

  /** @returns {void} */
  leave() {
    this.#drawing.lane.cancel();
  }
}
