// Passes the page's requests to the routes in WebAssembly, one at a time.

import load, { answer } from "./engine.js";
import { setToday } from "./host.js";

/**
 * @typedef {{module: WebAssembly.Module, method: string, route: string, type: string, body: ArrayBuffer, today: string}} Question
 * @typedef {{status: number, text: string, isLast?: boolean, isBroken?: boolean}} Answer A part of a reply.
 */

/** After a panic, the engine's memory cannot be trusted. @param {unknown} cause */
function giveUp(cause) {
  const text = JSON.stringify({ error: `the engine failed: ${cause}` });
  postMessage({ status: 500, text, isLast: true, isBroken: true });
}

addEventListener("message", async (/** @type {MessageEvent<Question>} */ { data }) => {
  await load({ module_or_path: data.module });
  setToday(data.today);
  const reply = await answer(data.method, data.route, data.type, new Uint8Array(data.body));
  postMessage({ status: reply.status, text: reply.body, isLast: true });
  reply.free();
});
addEventListener("unhandledrejection", (event) => giveUp(event.reason));
addEventListener("error", (event) => {
  event.preventDefault();
  giveUp(event.message);
});
