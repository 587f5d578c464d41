// A match's standings and games, as they arrive.

import { Refusal, ask } from "./api.js";
import { Latest, byId, control, html, listener, pause, reason, setText } from "./dom.js";

/**
 * @typedef {{game: number, white: string, black: string, result: string, reason: string}} Result
 * @typedef {{played: number, planned: number, headline: string, table: string[][], games: Result[]}} Match
 */

const PAGE = 100;
const POLL_MILLISECONDS = 2000;

/** @param {string} kind @param {(Node | string)[]} cells */
const row = (kind, cells) => html("tr", {}, ...cells.map((cell) => html(kind, {}, cell)));

/** @param {AbortSignal} view */
export async function showMatch(view) {
  const [pages, on] = [new Latest(view), listener(view)];
  let skip = 0;
  on("newer", () => watch((skip -= PAGE), pages.next()));
  on("older", () => watch((skip += PAGE), pages.next()));
  await watch(skip, pages.next());
}

/** @param {number} skip @param {AbortSignal} signal */
async function watch(skip, signal) {
  for (let shown = ""; ; await pause(POLL_MILLISECONDS, signal)) {
    try {
      /** @type {Match} */
      const match = await ask(`match?skip=${skip}`, signal);
      // Redrawing would take the keyboard's place in the list away.
      if (shown !== (shown = JSON.stringify(match))) show(match, skip);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      setText("headline", reason(error));
      shown = "";
    }
  }
}

/** @param {Match} match @param {number} skip */
function show({ played, planned, headline, table: [heading, ...standings], games }, skip) {
  setText("headline", headline);
  setText("played", `${played} of ${planned} games`);
  Object.assign(byId("progress"), { max: planned, value: played });
  byId("standings").replaceChildren(row("th", heading), ...standings.map((cells) => row("td", cells)));
  const lines = games.map(({ game, white, black, result, reason }) =>
    row("td", [html("a", { href: `#/analysis/match/games/${game}` }, `Game ${game}`), white, black, result, reason]),
  );
  byId("games").replaceChildren(...lines);
  control("newer").disabled = skip <= 0;
  control("older").disabled = skip + PAGE >= played;
}
