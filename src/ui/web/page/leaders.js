// The Daily game's leaderboards. The address keeps the day, and how much of it is shown.

import { clearQuery, countInQuery, readAddress, setQuery } from "./address.js";
import { ask } from "./api.js";
import { byId, control, html, listener, render } from "./dom.js";
import { listGames } from "./games.js";
import { plural } from "./words.js";

/**
 * @import {About} from "./api.js"
 * @typedef {{date: string, engine: string | null}} Day
 * @typedef {Day & {entries: number}} Leaderboard
 * @typedef {{number: number, rank: number, name: string, score: number}} Entry
 */

const PAGE = 100;

/** @param {Day} day */
const keyOf = ({ date, engine }) => `${date}/${engine}`;

export class Leaders {
  #chosen;
  /** The pages shown, beyond the first. */
  #more = countInQuery("more");
  /** @type {Map<string, Leaderboard>} */
  #boards = new Map();
  /** What the table was last filled from. */
  #shown = "";

  /** @param {AbortSignal} signal @param {Day} day */
  constructor(signal, day) {
    this.signal = signal;
    this.day = day;
    this.#chosen = readAddress().query.get("day") ?? keyOf(day);
    listener(signal)("boards", () => this.#turnTo(control("boards").value, 0), "change");
    listener(signal)("more-entries", () => this.#turnTo(this.#chosen, this.#more + 1));
  }

  /** @param {Day} day @param {About} about */
  choose(day, about) {
    [this.#chosen, this.#more] = [keyOf(day), 0];
    clearQuery();
    return this.update(about);
  }

  /** @param {About} about */
  async update({ today, engine }) {
    /** @type {{boards: Leaderboard[]}} */
    const { boards } = await ask("boards", this.signal);
    const empty = [{ date: today, engine }, this.day].map(({ date, engine }) => ({ date, engine, entries: 0 }));
    this.#boards = new Map([...empty, ...boards].map((board) => [keyOf(board), board]));
    if (!this.#boards.has(this.#chosen)) this.#chosen = keyOf(this.day);
    const options = [...this.#boards].map(([value, board]) => {
      const older = board.engine === engine ? "" : `, against ${board.engine}`;
      return html("option", { value, "data-key": value }, `${board.date === today ? "Today" : board.date}${older} (${plural(board.entries, "score")})`);
    });
    render(byId("boards"), options);
    control("boards").value = this.#chosen;
    await this.#show();
  }

  /** @param {string} chosen @param {number} more */
  #turnTo(chosen, more) {
    [this.#chosen, this.#more] = [chosen, more];
    setQuery({ day: chosen, more });
    return this.#show();
  }

  /** Every page is asked for again, since a new entry moves all those below it. */
  async #show() {
    const describe = () => `${this.#chosen} ${this.#more} ${this.#boards.get(this.#chosen)?.entries}`;
    const [wanted, key, count] = [describe(), this.#chosen, this.#boards.get(this.#chosen)?.entries ?? 0];
    if (wanted === this.#shown) return;
    /** @type {Map<number, Entry>} */
    const entries = new Map();
    for (let page = 0; page <= this.#more && page * PAGE < count; page++) {
      /** @type {{entries: Entry[]}} */
      const reply = await ask(`boards/${key}?skip=${page * PAGE}`, this.signal);
      for (const entry of reply.entries) entries.set(entry.number, entry);
    }
    const own = new Set((await listGames()).map(({ standing }) => standing?.number));
    if (wanted !== describe()) return;
    this.#shown = wanted;
    const rows = [...entries.values()].map(({ number, rank, name, score }) => {
      const cells = [String(rank), html("bdi", {}, name), String(score), html("a", { href: `#/analysis/entries/${number}` }, "Replay")];
      return html("tr", { "data-key": number, class: own.has(number) ? "own" : "" }, ...cells.map((cell) => html("td", {}, cell)));
    });
    render(byId("entries"), rows);
    byId("leaders").hidden = rows.length === 0;
    byId("no-entries").hidden = rows.length > 0;
    byId("more-entries").hidden = (this.#more + 1) * PAGE >= count;
  }
}
