// The backend's replies, and the ways to ask for them. docs/server.md has the routes.

import { ABSENCE, send } from "./backend.js";
import { notify } from "./notice.js";
import { pause } from "./tasks.js";
import { reason } from "./words.js";

/**
 * @typedef {"white" | "black"} Colour
 * @typedef {{owner: Colour, squares: string[], moves: number}} Region
 * @typedef {{winner: Colour, result: string, margin: number, regions: Region[]}} Ending
 * @typedef {Record<string, Record<string, string>>} Legal
 * @typedef {{fen: string, turn: Colour, rows: string[], territory: string[], legal: Legal, ending: Ending | null}} Position
 * @typedef {{number: number, rank: number, entries: number}} Standing
 * @typedef {{id: string | null, date: string, daily: boolean, engine: string | null, computer: Colour | null,
 *   level: string | null, start: string, moves: string[], position: Position, can_take_back: boolean,
 *   score: number | null, entry: string | null, standing: Standing | null}} Game
 * @typedef {{daily?: boolean, date?: string, start?: string, computer?: string | null, level?: string | null}} Setup
 * @typedef {{today: string, engine: string, match: boolean, leaderboards: boolean}} About
 * @typedef {{parent: number | null, children: number[], play: [Colour, string] | null, fen: string, comment: string,
 *   mark: string}} Branch
 * @typedef {{sgf: string, title: string, node: number, nodes: Branch[], solution: string | null,
 *   given_plies: number, renumbered: (number | null)[]}} Tree
 * @typedef {"exact" | "bound" | "estimate"} MarginKind
 * @typedef {{moves: string[], win_probability: number | null, margin: number, margin_kind: MarginKind,
 *   proved: "win" | "loss" | null}} Line
 * @typedef {{lines: Line[], depth: number, nodes: number}} Analysis
 * @typedef {{ply: number, colour: Colour, mark: string, loss: {win_probability: number | null, margin: number},
 *   played: Line, best: Line, account: string | null, stored: object}} Verdict
 */

/** The last is repeated. */
const RETRY_MILLISECONDS = [500, 1000, 2000, 4000];
/** A request that has had no answer for so long may have been lost on its way. */
const SLOW_MILLISECONDS = 15_000;
/** The backend is busy, or a proxy cannot reach it. */
const PASSING = [408, 429, 502, 503, 504];
/** A fault in the backend may pass too, but it may not. */
const TRIES_AFTER_FAULT = 3;

export class Refusal extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/** A proxy's error is HTML, and says nothing that its status does not. @param {Response} response */
async function refusalOf(response) {
  const message = (await response.json().catch(() => null))?.error;
  return new Refusal(response.status, message ?? `the server answered with the error ${response.status}`);
}

/**
 * Asks until `read` has had a whole reply, or the request is refused for good. That is safe, since a repeated move is
 * not played twice. Each failure is explained on the page.
 * @template T
 * @param {string} route
 * @param {AbortSignal} signal
 * @param {Blob | object | undefined} body
 * @param {(response: Response) => Promise<T>} read
 */
async function request(route, signal, body, read) {
  const isFile = body instanceof Blob;
  const headers = { "Content-Type": isFile ? "application/octet-stream" : "application/json" };
  const post = body && { method: "POST", headers, body: isFile ? body : JSON.stringify(body) };
  let closeNotice = () => {};
  try {
    for (let tries = 1; ; tries++) {
      const attempt = new AbortController();
      const again = { label: "Ask again", run: () => attempt.abort() };
      const slow = setTimeout(() => (closeNotice = notify("The answer is taking a long time.", again)), SLOW_MILLISECONDS);
      try {
        const response = await send(route, { signal: AbortSignal.any([signal, attempt.signal]), ...post }).finally(() => clearTimeout(slow));
        if (!response.ok) throw await refusalOf(response);
        closeNotice();
        const reply = await read(response);
        signal.throwIfAborted();
        return reply;
      } catch (error) {
        signal.throwIfAborted();
        if (attempt.signal.aborted) continue;
        const mayPass = !(error instanceof Refusal) || PASSING.includes(error.status) || (error.status === 500 && tries < TRIES_AFTER_FAULT);
        if (!mayPass) throw error;
        closeNotice = notify(`${reason(error instanceof Refusal ? error : ABSENCE)} Trying again…`);
      }
      await pause(RETRY_MILLISECONDS[Math.min(tries, RETRY_MILLISECONDS.length) - 1], signal);
    }
  } finally {
    closeNotice();
  }
}

/** @type {<T>(route: string, signal: AbortSignal, body?: Blob | object) => Promise<T>} */
export const ask = (route, signal, body) => request(route, signal, body, (response) => response.json());

/** @param {string} route @param {AbortSignal} signal */
export const askForFile = (route, signal) => request(route, signal, undefined, (response) => response.blob());

/**
 * A reply that comes a line at a time. If it breaks off, it begins again.
 * @template T
 * @param {string} route
 * @param {AbortSignal} signal
 * @param {object} body
 * @param {(news: T) => void} onNews
 */
export function follow(route, signal, body, onNews) {
  return request(route, signal, body, async (response) => {
    const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
    let unfinished = "";
    for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
      signal.throwIfAborted();
      const lines = (unfinished + chunk.value).split("\n");
      unfinished = lines.pop() ?? "";
      for (const line of lines) onNews(JSON.parse(line));
    }
    // Only a whole line ends a reply. Anything else is the error of an engine that failed halfway.
    if (unfinished) throw new Refusal(500, JSON.parse(unfinished).error);
  });
}

/**
 * Does `work` again and again, until the signal ends it.
 * @param {AbortSignal} signal
 * @param {number} milliseconds
 * @param {() => Promise<void>} work
 * @param {(message: string) => void} onRefusal
 */
export async function poll(signal, milliseconds, work, onRefusal) {
  for (; ; await pause(milliseconds, signal)) {
    await work().catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      onRefusal(reason(error));
    });
  }
}
