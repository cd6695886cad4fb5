// What can be saved of the maps, as they are seen.

import { fixedPiles, stem } from "../games.js";
import { dataOffer, figureOffer } from "../saving.js";
import { state } from "../state.js";
import { theme } from "../theme.js";
import { camera, layoutOf, seen } from "./camera.js";

/** @import { Good } from "../games.js" */
/** @import { Offer } from "../saving.js" */

/** Past this pile, a figure of two piles shows the cold positions, as the map does. */
const MOST_IN_VALUES = 6000;

/** @type {(all: Good[], layout: "line" | "plane") => Offer} */
function figure(all, layout) {
  const ranges = seen(camera(layout)).slice(0, layout === "line" ? 1 : 2);
  const overlay = state.overlay && all.length > 1;
  const isFar = ranges.some(([, last]) => last > MOST_IN_VALUES);
  const inValues =
    all.every((it) => it.about.has_values) && (layout === "line" || (state.layer === "values" && !overlay && !isFar));
  const isCorner = ranges.every(([first]) => first === 0);
  return figureOffer(
    `Figure of ${all.map((it) => it.about.title).join(", ")}`,
    all.map((it) => stem(it.about)).join("-"),
    {
      games: all.map((it) => it.request),
      figure: {
        kind: inValues ? "values" : "cold",
        max: isCorner ? ranges[0][1] : undefined,
        window: isCorner ? undefined : ranges.map((sizes) => sizes.join("..")).join(),
        fix: [...new Set(all.flatMap((it) => fixedPiles(it.about)))],
        overlay,
        theme: theme() === "dark" ? "dark" : undefined,
      },
    },
  );
}

/**
 * @param {Good[]} all
 * @param {Good} chosen
 * @returns {Offer[]}
 */
export function mapOffers(all, { request, about }) {
  const [layout, name] = [layoutOf(about), stem(about)];
  const data = { game: request, fix: fixedPiles(about) };
  if (layout === "graph") {
    return [dataOffer(`Values of ${about.title}`, { ...data, values: true, file: `${name}.csv` }, ["json", "dot"])];
  }
  const max = seen(camera(layout))
    .slice(0, layout === "line" ? 1 : 2)
    .map(([, last]) => last)
    .filter((last, axis, all) => axis === 0 || last !== all[0])
    .join();
  return [
    figure(
      all.filter((it) => layoutOf(it.about) === layout),
      layout,
    ),
    dataOffer(`Cold positions of ${about.title}, up to ${max}`, {
      ...data,
      max,
      values: false,
      file: `${name}-cold.csv`,
    }),
    dataOffer(`Table of ${about.title}, up to ${max}`, { ...data, max, values: true, file: `${name}-table.csv` }),
    { title: "Its law", command: { law: request }, files: [] },
    { title: "Its proof", command: { prove: request }, files: [] },
  ];
}
