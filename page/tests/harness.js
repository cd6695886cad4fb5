// Starts the page on either transport, in Chromium.
//
// COLDMAP names the binary, COLDMAP_SITE the folder that `page/build` wrote, and CHROMIUM the browser.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { createInterface } from "node:readline";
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
  return chromium.launch({ executablePath, args: ["--disable-quic"] });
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
