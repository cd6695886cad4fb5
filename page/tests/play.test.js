// Playing.

import assert from "node:assert/strict";
import { test } from "node:test";
import { PHONE, onEachTransport, press, shows } from "./harness.js";

const square = (page, to) => page.locator(`.move:not(.idle)[data-to="${to}"]`);
const stands = (page, position) => page.locator(`[data-position="${position}"]`).waitFor();

onEachTransport((open) => {
  test("a mistake is told its better move, can be taken back, and hints then win", async () => {
    const page = await open({ game: "wythoff", view: "play", start: "5,4" });
    await square(page, "(5, 2)").click();
    await shows(page, ".advice", "You could have won: take 3 from both piles → (2, 1).");
    await shows(page, ".story", "The computer: take 4 from x → (1, 2)");
    await page.reload();
    await stands(page, "(1, 2)");
    await press(page, "Undo");
    await stands(page, "(5, 4)");
    for (let moves = 0; moves < 2; moves++) {
      await shows(page, ".desk h2", "Your move.");
      await press(page, "Hint");
      await shows(page, ".advice", "To win:");
      await press(page, "Move");
      await shows(page, ".desk h2", /thinking|win/);
    }
    await shows(page, ".desk h2", "The computer has no move. You win!");
  });

  test("the computer can start, and in misère play leaves the last token", async () => {
    const page = await open({ game: "nim", view: "play", start: "1,5" });
    await page.locator(".toolbar").getByLabel("Misère").check();
    await press(page, "It starts");
    await stands(page, "(1, 0)");
    await page.locator(".board").press("ArrowLeft");
    await page.locator(".board").press("Enter");
    await shows(page, ".desk h2", "The computer has no move. The computer wins.");
  });

  test("two people play a sum by touch, with its values in binary", async () => {
    const fields = { game: "kayles", start: "5", game2: "nim3", start2: "1,2,4", view: "play", sum: "1" };
    const page = await open({ ...fields, opponent: "person" }, PHONE);
    const rows = async () =>
      (await page.locator(".xor :is(tbody, tfoot) tr").allInnerTexts()).map((it) => it.split("\t").slice(1).join(""));
    // Kayles has the values 0, 1, 2, 3, 1, 4.
    assert.deepEqual(await rows(), ["4100", "1001", "2010", "4100", "3011"]);
    await page.locator(".token").nth(1).tap();
    await press(page, "Take 1 from the heap of 5 and split the rest into 1 and 3");
    await shows(page, ".desk h2", "Player 2 to move.");
    assert.deepEqual(await rows(), ["1001", "3011", "1001", "2010", "4100", "5101"]);
    await shows(page, ".advice", "Player 1 could have won");
    await page.locator(".token").nth(8).tap();
    await press(page, "Take 3 from z");
    await shows(page, ".xor caption", "The XOR is 0");
  });

  test("moves are forbidden in a blocking game, and a graph is played on its drawing", async () => {
    let page = await open({ game: "blocking-wythoff", view: "play", start: "2,0", first: "opponent" });
    await shows(page, ".desk h2", "You may forbid one move.");
    await square(page, "(0, 0)").click();
    await press(page, "Forbid 1");
    await shows(page, ".story", "The computer: take 1 from x → (1, 0)");
    await shows(page, ".desk h2", "You have no move. The computer wins.");

    page = await open({ game: "pong-hau-ki", view: "play", start: "oo_xx" });
    await page.locator(".graph g", { hasText: "xxoo_" }).click();
    await shows(page, ".desk h2", "You win!");
  });
});
