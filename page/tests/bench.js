// Measures the targets of the page: the time from an edit to its new map, and the size of the static files.
//
// It uses the release binary unless COLDMAP names another.

import path from "node:path";

process.env.COLDMAP ??= path.join(
  process.env.CARGO_TARGET_DIR ?? path.join(import.meta.dirname, "../../target"),
  "release/coldmap",
);
const { DESKTOP, TRANSPORTS, compressedSize, launch, link, settled } = await import("./harness.js");

const TARGETS = { served: 100, wasm: 300 };
const EDITS = 20;

/** Each variant, as the rules after edit number n. No two edits give the same game. */
const VARIANTS = {
  "one more step": (n) => `extends = "wythoff"\n[[move]]\ntake = [1, ${n + 2}]\n`,
  "one more ray": (n) => `extends = "wythoff"\n[[move]]\nfor = "k in 1.."\ntake = ["k", "${n + 2}*k"]\n`,
  "a band of diagonals": (n) => `extends = "modulo-wythoff:${2 + (n % 5)},${2 + Math.floor(n / 5)}"\n`,
};

/** The milliseconds from an edit until the frame that shows its map has been painted. */
const timeEdit = (page, text) =>
  page.evaluate(async (text) => {
    const [area, canvas] = [document.querySelector("textarea"), document.querySelector("canvas")];
    const [began, before] = [performance.now(), canvas.dataset.picture];
    area.value = text;
    area.dispatchEvent(new Event("input"));
    while (canvas.dataset.picture === before) await new Promise(requestAnimationFrame);
    await new Promise((resume) => setTimeout(resume));
    return performance.now() - began;
  }, text);

const browser = await launch();
const rows = [];
for (const [transport, start] of Object.entries(TRANSPORTS)) {
  const server = await start();
  for (const [variant, rules] of Object.entries(VARIANTS)) {
    for (const layer of ["values", "cold"]) {
      const page = await browser.newPage(DESKTOP);
      await page.goto(server.url + link({ game: "wythoff", plane: "0,0,500", layer }));
      await settled(page);
      const times = [];
      for (let n = 0; n < EDITS; n++) {
        times.push(await timeEdit(page, rules(n)));
        // The search for a law has begun by the next edit, as it has for someone who stops to look.
        await page.waitForTimeout(300);
      }
      times.sort((a, b) => a - b);
      const [median, worst] = [times[EDITS / 2], times.at(-1)].map(Math.round);
      rows.push({ transport, variant, layer, "median ms": median, "worst ms": worst, "target ms": TARGETS[transport] });
      await page.close();
    }
  }
  await server.stop();
}
await browser.close();
console.table(rows);

console.log(`The static page has ${((await compressedSize()) / 1e6).toFixed(2)} MB under gzip; the target is 3.`);
