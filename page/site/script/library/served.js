// The library in `coldmap serve`. Closing a request's connection cancels its work.

import { byId, fill } from "../dom.js";

const GONE =
  "The server has stopped, so nothing new can be worked out. Start “coldmap serve” again on the same port, and this page goes on by itself. Your rules are safe in its address.";

/** @type {Promise<void> | null} */
let absence = null;

/** @type {(body: string, signal?: AbortSignal) => Promise<Response>} */
const post = (body, signal) => fetch("ask", { method: "POST", body, signal });

/**
 * Says that the server has gone, until it is back.
 * @returns {Promise<void>}
 */
async function waitForServer() {
  const banner = byId("banner");
  const isBack = () =>
    post('{"file":{}}').then(
      (response) => response.ok,
      () => false,
    );
  do {
    await new Promise((resume) => setTimeout(resume, banner.hidden ? 100 : 1000));
    fill(banner, GONE).hidden = await isBack();
  } while (!banner.hidden);
  absence = null;
}

/** @type {Transport} */
export async function served(request, _topic, signal, receive) {
  let response;
  while (!response) {
    await absence;
    response = await post(request, signal).catch(() => {
      signal.throwIfAborted();
      absence ??= waitForServer();
    });
  }
  if (!response.ok || !response.body) throw new Error(await response.text());
  const reader = response.body.getReader();
  try {
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) receive(piece.value);
  } catch {
    signal.throwIfAborted();
    absence ??= waitForServer();
    throw new Error("the server stopped before it had answered");
  }
}
