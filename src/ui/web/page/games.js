// The list of the games that were played in this browser. The backend has their moves.

import { html } from "./dom.js";
import { listItems, outcome, transact } from "./storage.js";
import { levelName, plural } from "./words.js";

/**
 * @import {Colour, Game} from "./api.js"
 * @typedef {Pick<Game, "date" | "daily" | "engine" | "level" | "score" | "entry" | "standing"> & {id: string,
 *   size: string, plies: number, winner: Colour | null, used: number}} Summary
 */

/** An address has only so much of a game's id. That finds it in this list, but is not the right to move. */
const KEY_LENGTH = 8;

/** @param {string} id */
export const keyOf = (id) => id.slice(0, KEY_LENGTH);

/** @param {{id: string, daily: boolean}} game */
export const addressOf = ({ id, daily }) => `#/${daily ? "daily" : "play"}/${keyOf(id)}`;

/** @returns {Promise<Summary[]>} */
export const listGames = (areRemoved = false) => listItems("games", areRemoved);

/** The game of this browser that a key or a whole id names, even if it is removed. @param {string} key */
export const ownId = async (key) => [...(await listGames()), ...(await listGames(true))].find(({ id }) => key === id || key === keyOf(id))?.id;

/** @param {Game & {id: string}} game */
export function rememberGame({ id, date, daily, engine, level, score, entry, standing, moves, position: { rows, ending } }) {
  const [size, winner] = [`${rows[0].length}×${rows.length}`, ending?.winner ?? null];
  const summary = { id, date, daily, engine, level, score, entry, standing, size, plies: moves.length, winner, used: Date.now() };
  return transact(["games"], "readwrite", (games) => outcome(games.put(summary)));
}

/** @param {Summary} game */
export const awaitsEntry = ({ daily, engine, winner, entry }) => daily && engine !== null && winner !== null && entry === null;

/** @param {Pick<Game, "daily" | "date" | "level">} game */
export const kindOf = ({ daily, date, level }) => (daily ? `The Daily game of ${date}` : level ? `Otrera, ${levelName(level)}` : "Two players");

/** @param {Summary} game */
export const titleOf = (game) => (game.daily ? kindOf(game) : `${kindOf(game)}, ${game.size}`);

/** @param {Summary} game @param {boolean} hasLeaderboards */
export function stateOf(game, hasLeaderboards) {
  const { plies, winner, score, entry } = game;
  if (!winner) return `unfinished after ${plural(plies, "move")}`;
  if (score === null) return `${winner} won`;
  return `score ${score}${entry ? `, entered as ${entry}` : hasLeaderboards && awaitsEntry(game) ? ", not entered yet" : ""}`;
}

/** A row of a list of games or studies. @param {string} href @param {string} title @param {string} note @param {HTMLElement[]} more */
export const listItem = (href, title, note, ...more) =>
  html("li", { "data-key": href }, html("a", { href }, title, html("small", {}, note)), ...more);
