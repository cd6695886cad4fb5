// Takes the manual's pictures of the page, into the working folder. `docs/images/redraw` runs it.

import { launch, link, serve, settled, spot } from "./harness.js";

const [browser, server] = await Promise.all([launch(), serve()]);

async function take(name, height, fields, act = async () => {}) {
  const page = await browser.newPage({ viewport: { width: 1280, height } });
  await page.goto(server.url + link(fields));
  await settled(page);
  await act(page);
  await settled(page);
  await page.screenshot({ path: `${name}.png` });
}

await take("page", 760, { game: "nim", game2: "wythoff", chosen: 2 });
await take("page-law", 800, { game: "modulo-wythoff", "game.b": 4, layer: "cold", plane: "0,0,40" }, async (page) =>
  page.mouse.move(...(await spot(page.locator("canvas"), [26, 17], 40))),
);
const sum = { game: "wythoff", start: "6,4", game2: "kayles", start2: "5,3", game3: "nim3", start3: "1,2,5" };
await take("page-play", 720, { ...sum, view: "play", sum: 1 }, (page) => page.getByText("Hint").click());
await Promise.all([browser.close(), server.stop()]);
