// The view for the Daily game, with a person's own scores.

import { visit } from "./address.js";
import { ask, poll } from "./api.js";
import { byId, control, listener, render, setText } from "./dom.js";
import { addressOf, awaitsEntry, listGames, listItem, stateOf } from "./games.js";
import { Leaders } from "./leaders.js";
import { notify } from "./notice.js";
import { findGame } from "./play.js";
import { Table } from "./table.js";

/** @import {About, Game} from "./api.js" */

const POLL_MILLISECONDS = 5000;
const LISTED = 7;

/**
 * A game that still needs its player, or else today's last. It is of today, or of the last day on which one was played.
 * @param {About} about
 * @param {boolean} isTodays
 */
async function usualGame({ today, leaderboards }, isTodays) {
  const games = (await listGames()).filter(({ daily }) => daily);
  const day = isTodays ? today : games.map(({ date }) => date).sort().at(-1);
  const latest = games.filter(({ date }) => date === day);
  const open = latest.find(({ winner }) => !winner) ?? latest.slice(0, 1).find((game) => leaderboards && awaitsEntry(game));
  return (open ?? latest.find(({ date }) => date === today))?.id;
}

/** @param {AbortSignal} signal @param {string[]} parts */
export async function showDaily(signal, [named]) {
  /** @type {About} */
  let about = await ask("about", signal);
  const isTodays = /^today\b/.test(named ?? "");
  const found = await findGame(signal, isTodays ? undefined : named, await usualGame(about, isTodays), { daily: true });
  if (!found.game.daily) return location.replace(`#/play/${named}`);
  const table = new Table(signal, found, (game) => showDetails(game, about, table.isOwn));
  const leaders = about.leaderboards ? new Leaders(signal, found.game.engine ? found.game : { date: about.today, engine: about.engine }) : null;
  const on = listener(signal);
  const enter = async () => {
    localStorage.setItem("name", control("name").value);
    await table.show(await ask(`games/${table.game.id}/entry`, signal, { name: control("name").value }));
    await leaders?.choose(table.game, about);
  };
  const update = async () => {
    about = await ask("about", signal);
    byId("new-day").hidden = table.game.date >= about.today;
    await Promise.all([leaders?.update(about), table.game.standing && table.refresh()]);
  };
  control("name").value = localStorage.getItem("name") ?? "";
  byId("leaderboard").hidden = !leaders;
  on("entry", enter, "submit");
  on("today", () => visit("#/daily/today"));
  await table.open();
  await poll(signal, POLL_MILLISECONDS, update, notify);
}

/** @param {Game} game @param {About} about @param {boolean} isOwn */
async function showDetails({ id, engine, entry, standing, position }, { leaderboards }, isOwn) {
  byId("entry").hidden = !leaderboards || !isOwn || !engine || entry !== null || !position.ending;
  byId("upgraded").hidden = engine !== null;
  setText("standing", standing ? `${entry} is ranked ${standing.rank} of ${standing.entries}.` : "");
  const games = (await listGames()).filter((game) => game.daily).sort((first, second) => second.date.localeCompare(first.date));
  const rows = games.slice(0, LISTED).map((game) => {
    const row = listItem(addressOf(game), game.date, stateOf(game, leaderboards));
    row.ariaCurrent = game.id === id ? "true" : null;
    return row;
  });
  render(byId("history"), rows);
}
