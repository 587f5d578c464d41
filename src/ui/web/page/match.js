// A match's standings and games, as they arrive.

import { countInQuery, setQuery } from "./address.js";
import { ask, poll } from "./api.js";
import { byId, html, listener, render, setEnabled, setText } from "./dom.js";
import { Latest } from "./tasks.js";

/**
 * @typedef {{game: number, white: string, black: string, result: string, reason: string}} Result
 * @typedef {{played: number, planned: number, is_over: boolean, headline: string, test: string | null,
 *   table: string[][], games: Result[]}} Match
 */

const PAGE = 100;
const POLL_MILLISECONDS = 2000;

/** @param {string} kind @param {(Node | string)[]} cells */
const row = (kind, cells, attributes = {}) => html("tr", attributes, ...cells.map((cell) => html(kind, {}, cell)));

/** @param {AbortSignal} view */
export async function showMatch(view) {
  const [pages, on] = [new Latest(view), listener(view)];
  const watch = (/** @type {number} */ skip) => {
    const signal = pages.next();
    setQuery({ skip });
    return poll(signal, POLL_MILLISECONDS, async () => show(await ask(`match?skip=${skip}`, signal), skip), (message) => setText("headline", message));
  };
  on("newer", () => watch(Math.max(0, countInQuery("skip") - PAGE)));
  on("older", () => watch(countInQuery("skip") + PAGE));
  await watch(countInQuery("skip"));
}

/** @param {Match} match @param {number} skip */
function show({ played, planned, is_over: isOver, headline, test, table: [heading, ...standings], games }, skip) {
  setText("headline", headline);
  setText("test", test ?? "");
  setText("played", isOver ? `Finished after ${played} games` : `${played} of ${planned} games`);
  Object.assign(byId("progress"), { max: isOver ? played : planned, value: played });
  render(byId("standings"), [row("th", heading), ...standings.map((cells) => row("td", cells))]);
  const lines = games.map(({ game, white, black, result, reason }) =>
    row("td", [html("a", { href: `#/analysis/match/games/${game}` }, `Game ${game}`), white, black, result, reason], { "data-key": game }),
  );
  render(byId("games"), lines);
  setEnabled("newer", skip > 0);
  setEnabled("older", skip + PAGE < played);
}
