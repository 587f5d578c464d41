// A game against the computer or between two people. The backend owns it; this shows it and passes moves on.

import { setPath } from "./address.js";
import { Refusal, ask, askForFile } from "./api.js";
import { FLIGHT_MILLISECONDS } from "./board.js";
import { byId, download, listener, setEnabled, setText } from "./dom.js";
import { addressOf, keyOf, kindOf, rememberGame } from "./games.js";
import { notify } from "./notice.js";
import { showResult, verdict } from "./result.js";
import { startGame } from "./setup.js";
import { offerLink } from "./share.js";
import { FOREVER, Latest, pause } from "./tasks.js";
import { Turn } from "./turn.js";
import { capital, reason } from "./words.js";

/** @import {Game, Setup} from "./api.js" */

/** The computer waits for the player's arrow to land, however fast it thinks. */
const COURTESY_MILLISECONDS = FLIGHT_MILLISECONDS + 200;

export class Table {
  /** Why the computer has not moved, if it could not. */
  #failure = "";
  #isWaiting = false;

  /**
   * A game with no id is not stored until its first move. One that is not this browser's own is only shown.
   * @param {AbortSignal} signal
   * @param {{game: Game, isOwn: boolean}} found
   * @param {(game: Game) => unknown} onShow
   */
  constructor(signal, { game, isOwn }, onShow) {
    this.signal = signal;
    this.game = game;
    this.isOwn = isOwn;
    this.onShow = onShow;
    this.requests = new Latest(signal);
    this.turn = new Turn(signal, (move) => this.#change("move", { move, fen: this.game.position.fen }), () => this.#showStatus());
    const on = listener(signal);
    on("undo", () => this.turn.undo());
    on("take-back", () => this.#change("take-back"));
    on("retry", () => this.show(this.game));
    on("again", () => startGame(this.#setup()));
    on("share", () => offerLink(this.game));
    on("analyse", () => this.#analyse());
    on("save-game", async () => download("amazons.sgf", [await askForFile(`games/${this.game.id}/sgf`, signal)]));
    on("adopt", () => this.#adopt());
    // The game may have gone on in another tab.
    document.addEventListener("visibilitychange", () => document.hidden || this.refresh(), { signal });
  }

  async open() {
    setText("opponent", kindOf(this.game));
    const shown = this.show(this.game, this.game.daily && this.game.moves.length === 2);
    if (document.activeElement?.matches(".levels :focus-visible, #view:focus-visible")) this.turn.board.focus();
    await shown;
  }

  /** @param {Game} game */
  async show(game, isAnimated = false) {
    [this.game, this.#failure, this.#isWaiting] = [game, "", false];
    const { id, position, computer, moves } = game;
    const [last, isComputers] = [moves.at(-1), position.turn === computer && !position.ending];
    const scene = { rows: position.rows, isFlipped: computer === "white", last, regions: position.ending?.regions };
    this.turn.begin(scene, isComputers || position.ending || !this.isOwn ? {} : position.legal);
    if (last && isAnimated) this.turn.board.replay(last);
    const mover = position.turn === "white" ? "Black" : "White";
    const sides = this.#person && this.isOwn ? `You are ${capital(this.#person)}. ` : "";
    setText("last-move", sides + (last ? `Move ${moves.length}: ${mover} played ${last}.` : `${capital(position.turn)} begins.`));
    showResult(position, this.#person, game.score);
    byId("foreign").hidden = this.isOwn;
    byId("analyse").hidden = game.daily && !position.ending;
    for (const button of ["analyse", "save-game"]) setEnabled(button, id !== null);
    setEnabled("take-back", game.can_take_back && this.isOwn);
    if (isComputers && this.isOwn) this.#change("reply");
    await this.#remember();
    if (!this.signal.aborted) await this.onShow(game);
  }

  /** Shows what the backend has now, if that differs and no request is on its way. */
  async refresh() {
    const seen = this.game;
    if (!seen.id || this.#isWaiting) return;
    /** @type {Game} */
    const game = await ask(`games/${seen.id}`, this.signal);
    if (this.game === seen && !this.#isWaiting && JSON.stringify(game) !== JSON.stringify(seen)) await this.show(game);
  }

  get #person() {
    return this.game.computer && (this.game.computer === "white" ? "black" : "white");
  }

  /** @returns {Setup} */
  #setup() {
    const { daily, start, computer, level } = this.game;
    return daily ? { daily } : { start, computer, level };
  }

  async #remember() {
    const game = this.game;
    if (!game.id || !this.isOwn) return;
    await rememberGame({ ...game, id: game.id });
    if (!this.signal.aborted) setPath(addressOf({ ...game, id: game.id }));
  }

  #analyse() {
    const { id, computer } = this.game;
    location.hash = `#/analysis/games/${this.isOwn ? keyOf(id ?? "") : id}${computer === "white" ? "?flip=1" : ""}`;
  }

  #adopt() {
    this.isOwn = true;
    return this.show(this.game);
  }

  /** @param {"move" | "reply" | "take-back"} action */
  async #change(action, details = {}) {
    const signal = this.requests.next();
    this.#isWaiting = true;
    if (action !== "reply") setEnabled("take-back", false);
    const courtesy = pause(action === "reply" ? COURTESY_MILLISECONDS : 0, signal);
    let game;
    try {
      // A person's move is sent even if the view is left meanwhile.
      game = await this.#send(action, details, action === "move" ? FOREVER : signal);
      await courtesy;
      signal.throwIfAborted();
    } catch (error) {
      if (signal.aborted) throw error;
      [this.#isWaiting, this.#failure] = [false, "Otrera could not move."];
      // The board must not go on showing a move that was not stored.
      if (action === "reply") this.#showStatus();
      else this.show(this.game);
      throw error;
    }
    await this.show(game, action === "reply");
  }

  /** @param {string} action @param {object} details @param {AbortSignal} signal @returns {Promise<Game>} */
  async #send(action, details, signal) {
    if (!this.game.id) {
      this.game = await ask("games", signal, { ...this.#setup(), date: this.game.daily ? this.game.date : undefined });
      await this.#remember();
    }
    const route = `games/${this.game.id}`;
    // The computer's reply may be stored, though it is not shown yet.
    if (action === "take-back" && this.game.position.turn === this.game.computer) this.game = await ask(route, signal);
    try {
      return await ask(`${route}/${action}`, signal, { ply: this.game.moves.length, ...details });
    } catch (error) {
      if (!(error instanceof Refusal && error.status === 409)) throw error;
      const lost = action === "move" ? "Your move was not played. " : "";
      notify(`${lost}${reason(error)} This is how it stands, perhaps after a move in another tab.`);
      return ask(route, signal);
    }
  }

  #showStatus() {
    const { position: { ending, turn }, computer, score } = this.game;
    const own = turn === computer ? "Otrera is thinking…" : `${computer ? "Your" : `${capital(turn)}'s`} turn: pick a ${turn} amazon.`;
    const waiting = this.isOwn ? this.#failure || own : `${capital(turn)} to move`;
    const over = ending && `${verdict(ending, this.#person)}${score === null ? "" : ` · Score ${score}`}`;
    if (!this.turn.isComplete) setText("status", over ?? this.turn.prompt ?? waiting);
    byId("retry").hidden = !this.#failure;
    setEnabled("undo", Boolean(this.turn.prompt));
  }
}
