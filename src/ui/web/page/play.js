// A game against the computer or between two people. The server owns it; this shows it and passes moves on.

import { Refusal, ask } from "./api.js";
import { FLIGHT_MILLISECONDS } from "./board.js";
import { Latest, byId, capital, control, listener, notify, pause, setText } from "./dom.js";
import { showResult, verdict } from "./result.js";
import { LEVELS, offerSetup, startGame } from "./setup.js";
import { Turn } from "./turn.js";

/** @import {Game, Setup} from "./api.js" */

/** The computer waits for the player's arrow to land, however fast it thinks. */
const COURTESY_MILLISECONDS = FLIGHT_MILLISECONDS + 200;

/** @param {AbortSignal} signal @param {string} id */
export async function showPlay(signal, id) {
  const on = listener(signal);
  for (const [name, setup] of Object.entries(LEVELS)) on(name, () => startGame(setup, signal));
  on("custom", () => offerSetup(signal));
  const game = await findGame(id, "play", signal);
  if (game?.daily) return location.replace(`#/daily/${game.id}`);
  await new Table(signal, game ?? (await ask("games", signal, LEVELS.easy))).open();
}

/**
 * The game that the address names, or else the view's last.
 * @param {string} named @param {string} view @param {AbortSignal} signal @returns {Promise<Game | null>}
 */
export async function findGame(named, view, signal) {
  const id = named || localStorage.getItem(view);
  try {
    return id ? await ask(`games/${encodeURIComponent(id)}`, signal) : null;
  } catch (error) {
    if (!(error instanceof Refusal && error.status === 404)) throw error;
    if (named) notify("This server has no such game, so here is a new one.");
    return null;
  }
}

export class Table {
  /** @param {AbortSignal} signal @param {Game} game */
  constructor(signal, game) {
    this.game = game;
    this.requests = new Latest(signal);
    this.turn = new Turn(signal, (move) => this.#change("move", { move, fen: this.game.position.fen }), () => this.#showStatus());
    const on = listener(signal);
    on("undo", () => this.turn.undo());
    on("take-back", () => this.#takeBack());
    on("again", () => startGame(this.#rematch(), signal));
  }

  async open() {
    const { id, daily, date, level } = this.game;
    const view = daily ? "daily" : "play";
    localStorage.setItem(view, id);
    history.replaceState(null, "", `#/${view}/${id}`);
    const opponent = level ? `Otrera, ${level === "max" ? "at full strength" : level.replace(/^\d/, "level $&")}` : "Two players";
    setText("opponent", daily ? `The Daily game of ${date}` : opponent);
    byId("analyse").setAttribute("href", `#/analysis/games/${id}`);
    byId("save-game").setAttribute("href", `api/games/${id}/sgf`);
    await this.show(this.game, daily && this.game.moves.length === 2);
  }

  /** @param {Game} game */
  async show(game, isAnimated = false) {
    this.game = game;
    const { position, computer, moves } = game;
    const [last, isComputers] = [moves.at(-1), position.turn === computer && !position.ending];
    const scene = { rows: position.rows, isFlipped: computer === "white", last, regions: position.ending?.regions };
    this.turn.begin(scene, isComputers || position.ending ? {} : position.legal);
    if (last && isAnimated) this.turn.board.replay(last);
    const mover = position.turn === "white" ? "Black" : "White";
    const sides = this.#person ? `You are ${capital(this.#person)}. ` : "";
    setText("last-move", sides + (last ? `Move ${moves.length}: ${mover} played ${last}.` : `${capital(position.turn)} begins.`));
    showResult(position, this.#person, game.score);
    byId("entry").hidden = !game.engine || game.entry !== null;
    byId("analyse").hidden = game.daily && !position.ending;
    control("take-back").disabled = !game.can_take_back;
    if (isComputers) await this.#change("reply");
  }

  get #person() {
    return this.game.computer && (this.game.computer === "white" ? "black" : "white");
  }

  /** @returns {Setup} */
  #rematch() {
    const { daily, start, computer, level } = this.game;
    return daily ? { daily } : { start, computer, level };
  }

  async #takeBack() {
    // The computer's reply may be stored, though it is not shown yet.
    if (this.game.position.turn === this.game.computer) this.game = await ask(`games/${this.game.id}`, this.requests.next());
    await this.#change("take-back");
  }

  /** @param {"move" | "reply" | "take-back"} action */
  async #change(action, details = {}) {
    const [signal, route] = [this.requests.next(), `games/${this.game.id}`];
    if (action !== "reply") control("take-back").disabled = true;
    /** @type {Promise<Game>} */
    const changed = ask(`${route}/${action}`, signal, { ply: this.game.moves.length, ...details }).catch((error) => {
      // The game has moved on in another window.
      if (error instanceof Refusal && error.status === 409) return ask(route, signal);
      // The board must not go on showing a move that was not stored.
      if (action !== "reply" && !signal.aborted) this.show(this.game);
      throw error;
    });
    const [game] = await Promise.all([changed, pause(action === "reply" ? COURTESY_MILLISECONDS : 0, signal)]);
    await this.show(game, action === "reply");
  }

  #showStatus() {
    const { position: { ending, turn }, computer, score } = this.game;
    const waiting = turn === computer ? "Otrera is thinking…" : `${computer ? "Your" : `${capital(turn)}'s`} turn: pick a ${turn} amazon.`;
    const over = ending && `${verdict(ending, this.#person)}${score === null ? "" : ` · Score ${score}`}`;
    if (!this.turn.isComplete) setText("status", over ?? this.turn.prompt ?? waiting);
    control("undo").disabled = !this.turn.prompt;
  }
}
