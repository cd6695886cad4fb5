// Starts the page on either transport, in Chromium.
//
// COLDMAP names the binary, COLDMAP_SITE the folder that `page/build` wrote, and CHROMIUM the browser.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile, readdir } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { createInterface } from "node:readline";
import { after, afterEach, before, describe } from "node:test";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";

const target = process.env.CARGO_TARGET_DIR ?? path.join(import.meta.dirname, "../../target");
export const BINARY = path.resolve(process.env.COLDMAP ?? path.join(target, "debug/coldmap"));
export const SITE = path.resolve(process.env.COLDMAP_SITE ?? path.join(target, "site"));

export const DESKTOP = { viewport: { width: 1400, height: 900 } };
export const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };

export function launch() {
  const places = process.env.PATH.split(path.delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome"];
  const found = names.flatMap((name) => places.map((place) => path.join(place, name))).find(existsSync);
  const executablePath = process.env.CHROMIUM ?? found;
  assert.ok(executablePath, "install Chromium, or name it in CHROMIUM");
  // A real browser limits how often the address may change.
  const ignoreDefaultArgs = ["--disable-ipc-flooding-protection"];
  return chromium.launch({ executablePath, args: ["--disable-quic"], ignoreDefaultArgs });
}

/** Runs `coldmap serve` with these arguments. */
export async function serve(args = [], cwd = undefined) {
  const port = args.includes("--port") ? [] : ["--port", "0"];
  const child = spawn(BINARY, ["serve", "--no-open", ...port, ...args], { cwd, stdio: ["ignore", "pipe", "ignore"] });
  const [url] = await once(createInterface(child.stdout), "line");
  const ended = once(child, "exit");
  return { url, stop: () => (child.kill(), ended) };
}

/** Serves a folder as the plainest host would: below a path, and with no type for WebAssembly. */
export async function host(folder = SITE) {
  const types = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };
  const server = createServer(async (request, response) => {
    const name = new URL(request.url, "http://host").pathname.replace(/^\/~me\/games\//, "") || "index.html";
    const body = await readFile(path.join(folder, name)).catch(() => null);
    response.writeHead(body ? 200 : 404, { "content-type": types[path.extname(name)] ?? "application/octet-stream" });
    response.end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => (server.closeAllConnections(), server.close());
  return { url: `http://127.0.0.1:${server.address().port}/~me/games/`, stop };
}

/** The bytes of all the static files, each under gzip. */
export async function compressedSize() {
  const files = (await readdir(SITE, { recursive: true, withFileTypes: true })).filter((it) => it.isFile());
  const contents = await Promise.all(files.map((it) => readFile(path.join(it.parentPath, it.name))));
  return contents.reduce((sum, content) => sum + gzipSync(content).length, 0);
}

export const TRANSPORTS = { served: serve, wasm: host };

/** The part of an address that sets these fields. */
export const link = (fields) => `#${new URLSearchParams(fields)}`;

/** Waits until the page has drawn itself and has no request left. */
export async function settled(page) {
  await page.waitForSelector("#stage .card");
  await page.evaluate(async () => {
    for (let calm = 0; calm < 4; calm = document.querySelector("[aria-busy]") ? 0 : calm + 1) {
      await new Promise(requestAnimationFrame);
    }
  });
}

/**
 * Declares the same tests for each transport. `declare` is given `open`, which loads the page with
 * these fields in its address. A test fails if the page throws, or asks anything of another host.
 */
export function onEachTransport(declare) {
  for (const [transport, start] of Object.entries(TRANSPORTS)) {
    describe(transport, { timeout: 600_000 }, () => {
      let browser, server;
      const faults = [];
      before(async () => ([browser, server] = await Promise.all([launch(), start()])));
      after(() => Promise.all([browser.close(), server.stop()]));
      afterEach(async () => {
        await Promise.all(browser.contexts().map((context) => context.close()));
        assert.deepEqual(faults.splice(0), []);
      });
      declare(async (fields, device = DESKTOP) => {
        const page = await (await browser.newContext(device)).newPage();
        page.setDefaultTimeout(60_000);
        page.on("pageerror", (error) => faults.push(error.stack));
        page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
        page.on("request", (it) => it.url().includes(new URL(server.url).origin) || faults.push(it.url()));
        await page.goto(server.url + (typeof fields === "string" ? fields : link(fields)));
        await settled(page);
        return page;
      }, transport);
    });
  }
}

export const press = (page, name) => page.getByRole("button", { name, exact: true }).first().click();

/** Waits until an element of this `selector` has the `text`. */
export const shows = (page, selector, text) => page.locator(selector).filter({ hasText: text }).first().waitFor();

/** The fields of the page's address, once that has caught up with any gesture. */
export async function address(page) {
  await page.waitForTimeout(300);
  return Object.fromEntries(new URLSearchParams(new URL(page.url()).hash.slice(1)));
}

/** The point of the screen at the centre of a cell, on a map of `span` cells from the origin. */
export async function spot(canvas, [x, y], span) {
  const box = await canvas.boundingBox();
  const scale = (box.width - 46) / span;
  return [box.x + 38 + (x + 0.5) * scale, box.y + box.height - 38 - (y + 0.5) * scale];
}

/** The cells with piles below `span` that a map paints in the colour of cold positions, as "x,y". */
export const paintedCold = (canvas, span) =>
  canvas.evaluate((canvas, span) => {
    const scale = (canvas.width - 46) / span;
    const cells = Array.from({ length: span * span }, (_, i) => [Math.floor(i / span), i % span]);
    // A number stands in the middle of a cell, and a ray runs up to the right.
    const pixel = ([x, y]) =>
      canvas.getContext("2d").getImageData(38 + (x + 0.85) * scale, canvas.height - 38 - (y + 0.15) * scale, 1, 1);
    return cells.filter((cell) => pixel(cell).data.join() === "20,64,140,255").map(String);
  }, span);

/** The name and the content of the file that `act` makes the page save. */
export async function saved(page, act) {
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  return { name: download.suggestedFilename(), content: await readFile(await download.path()) };
}
