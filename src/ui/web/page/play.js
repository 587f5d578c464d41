// The view for games at any level.

import { Refusal, ask } from "./api.js";
import { byId, listener, render } from "./dom.js";
import { addressOf, listGames, listItem, ownId, stateOf, titleOf } from "./games.js";
import { notify } from "./notice.js";
import { LEVELS, offerSetup, setupIn, startGame } from "./setup.js";
import { Table } from "./table.js";

/** @import {Game, Setup} from "./api.js" */

const LISTED = 4;

/** @param {AbortSignal} signal @param {string[]} parts */
export async function showPlay(signal, parts) {
  const on = listener(signal);
  for (const [name, setup] of Object.entries(LEVELS)) on(name, () => startGame(setup));
  on("custom", () => offerSetup(signal));
  const last = (await listGames()).find(({ daily }) => !daily);
  const found = await findGame(signal, parts[0], last?.id, parts[0] === "new" ? setupIn(parts) : LEVELS.easy).catch((error) => {
    if (!(error instanceof Refusal && parts[0] === "new" && [400, 422].includes(error.status))) throw error;
    notify("That address describes no game, so here is another.");
    return findGame(signal, undefined, last?.id, LEVELS.easy);
  });
  if (found.game.daily) return location.replace(`#/daily/${parts[0]}`);
  await new Table(signal, found, listUnfinished).open();
}

/**
 * The game that the address names; or else the one of the id `usual`; or else a new one, which is not stored yet.
 * @param {AbortSignal} signal
 * @param {string | undefined} named A key, a whole id, or `new`.
 * @param {string | undefined} usual
 * @param {Setup} setup
 * @returns {Promise<{game: Game, isOwn: boolean}>}
 */
export async function findGame(signal, named, usual, setup) {
  const own = named ? await ownId(named) : usual;
  const id = named === "new" ? undefined : (own ?? named);
  if (!id) return { game: await ask("games", signal, { ...setup, preview: true }), isOwn: true };
  try {
    return { game: await ask(`games/${encodeURIComponent(id)}`, signal), isOwn: own !== undefined };
  } catch (error) {
    if (!(error instanceof Refusal && error.status === 404)) throw error;
    notify(own ? "The server no longer has that game." : "This browser has no game at that address, so here is one of your own.");
    return findGame(signal, undefined, id === usual ? undefined : usual, setup);
  }
}

/** @param {Game} shown */
async function listUnfinished(shown) {
  const games = (await listGames()).filter(({ id, daily, winner }) => !daily && !winner && id !== shown.id).slice(0, LISTED);
  render(byId("unfinished"), games.map((game) => listItem(addressOf(game), titleOf(game), stateOf(game, false))));
}
