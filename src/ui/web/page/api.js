// The server's replies, and the ways to ask for them. docs/web.md has the routes.

import { notify, pause, reason } from "./dom.js";

/**
 * @typedef {"white" | "black"} Colour
 * @typedef {{owner: Colour, squares: string[], moves: number}} Region
 * @typedef {{winner: Colour, result: string, margin: number, regions: Region[]}} Ending
 * @typedef {Record<string, Record<string, string>>} Legal
 * @typedef {{fen: string, turn: Colour, rows: string[], territory: string[], legal: Legal, ending: Ending | null}} Position
 * @typedef {{id: string, date: string, daily: boolean, engine: string | null, computer: Colour | null,
 *   level: string | null, start: string, moves: string[], position: Position, can_take_back: boolean,
 *   score: number | null, entry: string | null}} Game
 * @typedef {{daily?: boolean, start?: string, computer?: string | null, level?: string | null}} Setup
 * @typedef {{today: string, engine: string, match: boolean}} About
 * @typedef {{parent: number | null, children: number[], play: [Colour, string] | null, fen: string, comment: string}} Branch
 * @typedef {{sgf: string, title: string, node: number, nodes: Branch[], solution: string | null, games?: number,
 *   warning?: string | null}} Study
 * @typedef {"exact" | "bound" | "estimate"} MarginKind
 * @typedef {{moves: string[], win_probability: number | null, margin: number, margin_kind: MarginKind,
 *   proved: "win" | "loss" | null}} Line
 * @typedef {{lines: Line[], depth: number, nodes: number}} Analysis
 * @typedef {{ply: number, colour: Colour, mark: string, played: Line, best: Line}} Verdict
 */

const RETRY_MILLISECONDS = 1000;

export class Refusal extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/**
 * Asks again while the server is away or busy, which is safe since a repeated move is not played twice.
 * @param {string} route
 * @param {AbortSignal} signal
 * @param {Blob | object} [body]
 */
export async function request(route, signal, body) {
  const isFile = body instanceof Blob;
  const headers = { "Content-Type": isFile ? "application/octet-stream" : "application/json" };
  const post = body && { method: "POST", headers, body: isFile ? body : JSON.stringify(body) };
  for (let hasFailed = false; ; hasFailed = true) {
    const response = await fetch(`api/${route}`, { signal, ...post }).catch(() => null);
    signal.throwIfAborted();
    if (response && ![429, 503].includes(response.status)) {
      if (hasFailed) notify("");
      if (response.ok) return response;
      throw new Refusal(response.status, (await response.json()).error);
    }
    notify(`${reason(response ? (await response.json()).error : "the server does not answer")} Trying again…`);
    await pause(RETRY_MILLISECONDS, signal);
  }
}

/** @type {<T>(route: string, signal: AbortSignal, body?: Blob | object) => Promise<T>} */
export const ask = async (route, signal, body) => (await request(route, signal, body)).json();

/**
 * A reply that comes a line at a time.
 * @template T
 * @param {string} route
 * @param {AbortSignal} signal
 * @param {object} body
 * @param {(news: T) => void} onNews
 */
export async function follow(route, signal, body, onNews) {
  const reader = (await request(route, signal, body)).body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    signal.throwIfAborted();
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) onNews(JSON.parse(line));
  }
}
