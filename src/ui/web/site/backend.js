// The site's backend, which takes the place of the page's `backend.js`. Each request is answered by a worker of its own.

import { notify } from "./notice.js";

/** @import {Answer, Question} from "./worker.js" */

/** A reply, an analysis and a review may all be running, and a quick request must not wait for them. */
const MAX_WORKERS = 4;
/** A search can only be stopped by ending its worker. A quick request that is no longer wanted is spared that. */
const GRACE_MILLISECONDS = 150;

/** The last one back is the next one out, since its tables probably know the game. @type {Worker[]} */
const idle = [];
/** @type {(() => void)[]} */
const waiting = [];
let busy = 0;
/** @type {Promise<WebAssembly.Module> | null} */
let compiled = null;

export const ABSENCE = "the engine could not be loaded";

/** As `fetch` does. @param {string} route @param {RequestInit & {signal: AbortSignal}} options @returns {Promise<Response>} */
export async function send(route, { signal, ...options }) {
  const request = new Request(location.href, options);
  const [module, body] = await Promise.all([compile(), request.arrayBuffer()]);
  while (busy === MAX_WORKERS) await new Promise((resolve) => waiting.push(() => resolve(null)));
  signal.throwIfAborted();
  const today = new Date().toISOString().slice(0, 10);
  return exchange({ module, method: request.method, route, type: request.headers.get("Content-Type") ?? "", body, today }, signal);
}

function compile() {
  // Not `compileStreaming`, which needs the host to know the type of a .wasm file.
  compiled ??= fetch("engine_bg.wasm").then(async (response) => WebAssembly.compile(await response.arrayBuffer()));
  compiled.catch(() => (compiled = null));
  return compiled;
}

/** @param {Question} question @param {AbortSignal} signal @returns {Promise<Response>} */
function exchange(question, signal) {
  const worker = idle.pop() ?? new Worker("worker.js", { type: "module" });
  const running = new AbortController();
  busy++;
  /** @param {boolean} isSound */
  const release = (isSound) => {
    if (running.signal.aborted) return;
    running.abort();
    if (isSound) idle.push(worker);
    else worker.terminate();
    busy--;
    for (const wake of waiting.splice(0)) wake();
  };
  return new Promise((resolve, reject) => {
    /** @type {ReadableStreamDefaultController<Uint8Array>} */
    let body;
    const stream = new ReadableStream({ start: (controller) => void (body = controller) });
    /** @type {Response | undefined} */
    let response;
    let isWanted = true;
    /** @param {unknown} cause */
    const fail = (cause) => {
      isWanted = false;
      reject(cause);
      body.error(cause);
    };
    /** @param {MessageEvent<Answer>} event */
    const hear = ({ data: { status, text, isLast, isBroken } }) => {
      if (isLast) release(!isBroken);
      if (!isWanted) return;
      resolve((response ??= new Response(stream, { status })));
      body.enqueue(new TextEncoder().encode(text));
      if (isLast) body.close();
    };
    const lose = () => {
      release(false);
      fail(new Error(ABSENCE));
    };
    const abandon = () => {
      fail(signal.reason);
      setTimeout(() => release(false), GRACE_MILLISECONDS);
    };
    worker.addEventListener("message", hear, running);
    worker.addEventListener("error", lose, running);
    signal.addEventListener("abort", abandon, running);
    worker.postMessage(question);
  });
}

/** Browsers allow a service worker only over HTTPS and on localhost. Elsewhere the site needs its host. */
async function keepOffline() {
  const registration = await navigator.serviceWorker.register("offline.js");
  const offer = () => {
    const reload = { label: "Reload", run: () => registration.waiting?.postMessage("take over") };
    if (registration.waiting && navigator.serviceWorker.controller) notify("A new version of Otrera is ready.", reload);
  };
  registration.addEventListener("updatefound", () => registration.installing?.addEventListener("statechange", offer));
  offer();
  // No tab may go on with the old page and the new engine.
  if (!navigator.serviceWorker.controller) await new Promise((resolve) => (navigator.serviceWorker.oncontrollerchange = resolve));
  navigator.serviceWorker.oncontrollerchange = () => location.reload();
}

if ("serviceWorker" in navigator) keepOffline().catch((error) => console.warn("The site will not work offline.", error));
