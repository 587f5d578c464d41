// Shows one game of a study, and passes on what is done to it.

import { countInQuery, setQuery } from "./address.js";
import { ask } from "./api.js";
import { byId, control, isTyping, listener, setEnabled, setText } from "./dom.js";
import { Evaluation } from "./evaluation.js";
import { drawGraph } from "./graph.js";
import { revealCurrentMove, showMoves } from "./moves.js";
import { Puzzle } from "./puzzle.js";
import { showResult } from "./result.js";
import { reviewLine, showReview } from "./review.js";
import { offerSetup } from "./setup.js";
import { Latest } from "./tasks.js";
import { Turn } from "./turn.js";
import { capital } from "./words.js";

/**
 * @import {Position} from "./api.js"
 * @import {Edit, StudyGame} from "./study-game.js"
 */

/** @type {Record<string, string>} */
const KEYS = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "last", ArrowUp: "up", ArrowDown: "down" };

export class Desk {
  /** Nothing listens until there is one. */
  #game = /** @type {StudyGame} */ (/** @type {unknown} */ (null));
  /** @type {Position | null} */
  #position = null;
  #isFlipped = countInQuery("flip") > 0;
  /** The keys of the moves that the running review has judged, if one is running. @type {Set<string> | null} */
  #reviewed = null;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.signal = signal;
    control("engine").checked = sessionStorage.getItem("engine") !== "off";
    this.positions = new Latest(signal);
    this.reviews = new Latest(signal);
    this.turn = new Turn(signal, (move) => this.#move(move), () => this.#showStatus());
    this.evaluation = new Evaluation(signal, () => this.#showGraph());
    this.puzzle = new Puzzle(signal, () => this.#step("forward"));
  }

  /** @param {StudyGame} game */
  open(game) {
    if (!this.#game) this.#listen();
    [this.#game, this.#position, this.#reviewed] = [game, null, null];
    this.reviews.next();
    this.puzzle.hide();
    this.puzzle.show(game.tree);
    this.evaluation.recall(game);
    const isWanted = control("engine").checked && game.line().slice(1).some((node) => !game.verdictAt(node));
    game.go(game.node);
    // Neither waits for the other, so that the end of one cannot hide a failure of the other.
    this.#show();
    if (isWanted) this.#review();
  }

  #listen() {
    const on = listener(this.signal);
    // What is typed while no game is open would belong to none.
    control("comment").readOnly = false;
    this.signal.addEventListener("abort", () => (control("comment").readOnly = true));
    for (const id of ["first", "back", "forward", "last"]) on(id, () => this.#step(id));
    for (const id of ["moves", "worst"]) on(id, (node) => node && this.#go(Number(node)));
    on("lines", (move) => move && this.#play([move], true));
    on("undo", () => this.turn.undo() || this.#change(this.#game.restore("earlier")));
    on("redo", () => this.#change(this.#game.restore("later")));
    on("flip", () => this.#flip());
    for (const id of ["engine", "seconds"]) on(id, () => this.#analyse(), "change");
    on("engine", () => sessionStorage.setItem("engine", control("engine").checked ? "on" : "off"), "change");
    on("territory", () => this.#showTerritory(), "change");
    on("comment", () => this.#comment(), "input");
    on("review", () => this.#review());
    on("try-better", () => this.#tryBetter());
    on("promote", () => this.#edit("promote"));
    on("delete", () => this.#edit("delete"));
    on("play-on", () => this.#position && offerSetup(this.signal, this.#position));
    on("edit", () => (location.hash = `#/editor/${encodeURIComponent(control("fen").value)}`));
    on("fen", () => control("fen").select(), "focus");
    addEventListener("keydown", (event) => this.#press(event), { signal: this.signal });
  }

  /** @param {number} node */
  #go(node, isAnimated = false) {
    this.#game.go(node);
    return this.#show(isAnimated);
  }

  async #show(isAnimated = false) {
    const { fen, play, parent, children } = this.#game.nodes[this.#game.node];
    setText("title", this.#game.tree.title);
    this.#showComment();
    control("fen").value = fen;
    for (const id of ["first", "back", "delete", "promote"]) setEnabled(id, parent !== null);
    for (const id of ["forward", "last"]) setEnabled(id, children.length > 0);
    this.#showFindings();
    revealCurrentMove();
    if (fen === this.#position?.fen && !this.turn.isComplete) return this.turn.adorn({ last: play?.[1] });
    this.#position = null;
    this.turn.lock();
    this.evaluation.stop();
    /** @type {Position} */
    const position = await ask("position", this.positions.next(), { position: fen });
    this.#position = position;
    const [{ rows, ending }, better] = [position, this.#betterMove()];
    this.turn.begin({ rows, isFlipped: this.#isFlipped, last: play?.[1], regions: ending?.regions, better }, position.legal);
    if (play && isAnimated) this.turn.board.replay(play[1]);
    showResult(position, null, null);
    this.#showTerritory();
    await this.#analyse();
  }

  /** @param {string} move */
  #move(move) {
    if (!this.puzzle.isPosed) return this.#play([move]);
    if (!this.puzzle.attempt(move)) return this.#show();
  }

  /** @param {string[]} moves */
  #play(moves, isAnimated = false) {
    const { nodes, node } = this.#game;
    const known = nodes[node].children.find((child) => moves.length === 1 && nodes[child].play?.[1] === moves[0]);
    return known === undefined ? this.#edit({ play: moves }, isAnimated) : this.#go(known, isAnimated);
  }

  #tryBetter() {
    const [better, { parent }] = [this.#betterMove(), this.#game.nodes[this.#game.node]];
    if (!better || parent === null) return;
    this.#game.go(parent);
    return this.#play([better], true);
  }

  /** @param {Edit} edit */
  #edit(edit, isAnimated = false) {
    const done = this.#game.edit(edit);
    this.#showComment();
    return this.#change(done, isAnimated);
  }

  /** Shows the game after a change, whether or not that succeeds. @param {Promise<void>} change */
  #change(change, isAnimated = false) {
    const game = this.#game;
    return change.finally(() => {
      if (this.signal.aborted || game !== this.#game) return;
      this.puzzle.show({ ...game.tree, node: game.node });
      this.#show(isAnimated);
    });
  }

  #flip() {
    this.#isFlipped = !this.#isFlipped;
    this.turn.adorn({ isFlipped: this.#isFlipped });
    setQuery({ flip: Number(this.#isFlipped) });
  }

  #comment() {
    this.#game.comment = control("comment").value;
    showMoves(this.#game);
    this.#showStatus();
  }

  /** @param {string} way */
  #step(way) {
    if (this.puzzle.isPosed) return;
    const { nodes, node } = this.#game;
    const { parent, children } = nodes[node];
    const siblings = parent === null ? [] : nodes[parent].children;
    const [up, down] = [-1, 1].map((offset) => siblings[siblings.indexOf(node) + offset]);
    const next = { first: 0, back: parent, forward: children[0], last: this.#game.line().at(-1), up, down }[way];
    if (typeof next === "number") this.#go(next, way === "forward");
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    if (isTyping(event) || event.altKey) return;
    if ((event.ctrlKey || event.metaKey) && event.key.toLowerCase() === "z") byId(event.shiftKey ? "redo" : "undo").click();
    else if (event.key in KEYS && !event.metaKey) this.#step(KEYS[event.key]);
    else return;
    event.preventDefault();
  }

  async #analyse() {
    if (this.#position && !this.puzzle.isPosed) await this.evaluation.analyse(this.#position, (lines) => this.turn.adorn({ lines }));
  }

  async #review() {
    if (this.puzzle.isPosed || this.#game.line().length < 2) return;
    const [signal, reviewed] = [this.reviews.next(), (this.#reviewed = new Set())];
    this.#showFindings();
    try {
      await reviewLine(this.#game, signal, (verdict, key, before, after) => {
        reviewed.add(key);
        this.evaluation.learnFrom(verdict, before, after);
        this.#showFindings();
      });
    } finally {
      if (!signal.aborted) {
        this.#reviewed = null;
        this.#showFindings();
      }
    }
  }

  #betterMove() {
    const verdict = this.#game.verdictAt(this.#game.node);
    return verdict?.account ? verdict.best.moves[0] : undefined;
  }

  #showComment() {
    // Writing even the same text would move the caret.
    if (control("comment").value !== this.#game.comment) control("comment").value = this.#game.comment;
  }

  #showFindings() {
    showMoves(this.#game);
    showReview(this.#game, this.#reviewed);
    this.#showGraph();
    this.#showStatus();
    if (this.#position?.fen === this.#game.nodes[this.#game.node].fen) this.turn.adorn({ better: this.#betterMove() });
  }

  #showGraph() {
    const [game, line] = [this.#game, this.#game.line()];
    const points = line.map((node) => ({ outlook: this.evaluation.outlooks.get(game.nodes[node].fen), mark: game.verdictAt(node)?.mark }));
    drawGraph(points, line.findIndex((node) => game.nodes[node].fen === game.nodes[game.node].fen), (index) => this.#go(line[index]));
  }

  #showTerritory() {
    const territory = control("territory").checked && !this.#position?.ending ? this.#position?.territory : undefined;
    const count = (/** @type {string} */ mark) => (territory ?? []).join("").split(mark).length - 1;
    setText("tally", territory ? `○${count("w")} ■${count("b")}` : "");
    this.turn.adorn({ territory });
  }

  #showStatus() {
    if (this.#position) setText("status", this.turn.prompt ?? `${capital(this.#position.turn)} to move`);
    setEnabled("undo", Boolean(this.turn.prompt) || this.#game.canRestore("earlier"));
    setEnabled("redo", this.#game.canRestore("later"));
    byId("undo").title = this.turn.prompt ? "" : "Undo the last change to this game";
  }
}
