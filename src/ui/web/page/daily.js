// The Daily game and its leaderboards.

import { ask } from "./api.js";
import { Latest, byId, control, html, listener, notify, plural } from "./dom.js";
import { Table, findGame } from "./play.js";

/**
 * @import {About} from "./api.js"
 * @typedef {{date: string, engine: string, entries: number}} Leaderboard
 * @typedef {{number: number, rank: number, name: string, score: number}} Entry
 */

/** @param {AbortSignal} signal @param {string} id */
export async function showDaily(signal, id) {
  /** @type {About} */
  const about = await ask("about", signal);
  let game = await findGame(id, "daily", signal);
  if (game && !game.daily) return location.replace(`#/play/${game.id}`);
  // Yesterday's game is still in the browser's history, under its own address.
  if (!game || (!id && game.date !== about.today)) game = await ask("games", signal, { daily: true });
  const table = new Table(signal, /** @type {import("./api.js").Game} */ (game));
  const leaders = new Leaders(signal, about);
  const enter = async () => {
    notify("");
    localStorage.setItem("name", control("name").value);
    await table.show(await ask(`games/${table.game.id}/entry`, signal, { name: control("name").value }));
    await leaders.list(`${table.game.date}/${table.game.engine}`);
  };
  control("name").value = localStorage.getItem("name") ?? "";
  listener(signal)("entry", enter, "submit");
  await Promise.all([table.open(), leaders.list(`${about.today}/${about.engine}`)]);
}

class Leaders {
  /** @type {Map<string, Leaderboard>} */
  #boards = new Map();

  /** @param {AbortSignal} signal @param {About} about */
  constructor(signal, about) {
    this.about = about;
    this.requests = new Latest(signal);
    listener(signal)("boards", () => this.#show(0), "change");
    listener(signal)("more-entries", () => this.#show(byId("entries").childElementCount));
  }

  /** @param {string} chosen */
  async list(chosen) {
    /** @type {{boards: Leaderboard[]}} */
    const { boards } = await ask("boards", this.requests.next());
    const { today, engine } = this.about;
    this.#boards = new Map([{ date: today, engine, entries: 0 }, ...boards].map((board) => [`${board.date}/${board.engine}`, board]));
    const options = [...this.#boards].map(([key, board]) => {
      const older = board.engine === engine ? "" : `, against ${board.engine}`;
      return new Option(`${board.date === today ? "Today" : board.date}${older} (${plural(board.entries, "score")})`, key);
    });
    byId("boards").replaceChildren(...options);
    control("boards").value = chosen;
    await this.#show(0);
  }

  /** @param {number} skip */
  async #show(skip) {
    const key = control("boards").value;
    /** @type {{entries: Entry[]}} */
    const { entries } = await ask(`boards/${key}?skip=${skip}`, this.requests.next());
    const rows = entries.map(({ number, rank, name, score }) => {
      const cells = [String(rank), html("bdi", {}, name), String(score), html("a", { href: `#/analysis/entries/${number}` }, "Replay")];
      return html("tr", {}, ...cells.map((cell) => html("td", {}, cell)));
    });
    byId("entries")[skip ? "append" : "replaceChildren"](...rows);
    const shown = skip + rows.length;
    byId("leaders").hidden = shown === 0;
    byId("no-entries").hidden = shown > 0;
    byId("more-entries").hidden = shown >= (this.#boards.get(key)?.entries ?? 0);
  }
}
