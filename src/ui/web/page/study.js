// The analysis view. A study is SGF, which the server reads and changes, and the browser keeps.

import { ask } from "./api.js";
import { Latest, byId, capital, control, html, isTyping, listener, setText } from "./dom.js";
import { Evaluation } from "./evaluation.js";
import { drawGraph } from "./graph.js";
import { MoveList } from "./moves.js";
import { Puzzle } from "./puzzle.js";
import { showResult } from "./result.js";
import { offerSetup } from "./setup.js";
import { canUndo, keep, stepBack } from "./shelf.js";
import { Turn } from "./turn.js";

/** @import {Position, Study} from "./api.js" */
/** @import {Bookmark, Draft} from "./shelf.js" */

export class Desk {
  /** @type {Study} */
  #study = { sgf: "", title: "", node: 0, nodes: [], solution: null };
  /** @type {Position | null} */
  position = null;
  /** @type {MoveList | null} */
  #list = null;
  #isFlipped = false;
  /** Edits go one after another, since each is made to the result of the last. */
  #edits = Promise.resolve();
  /** Raised whenever the nodes may have been renumbered. */
  #numbering = 0;
  /** @type {Draft | undefined} */
  #draft;

  /** @param {AbortSignal} signal */
  constructor(signal) {
    this.signal = signal;
    this.positions = new Latest(signal);
    this.turn = new Turn(signal, (move) => this.#move(move), () => this.#showStatus());
    this.evaluation = new Evaluation(signal, () => this.#showOutlooks());
    this.puzzle = new Puzzle(signal, () => this.#step("forward"));
    const on = listener(signal);
    for (const id of ["first", "back", "forward", "last"]) on(id, () => this.#step(id));
    on("undo", () => this.turn.undo() || this.#undo());
    on("flip", () => this.turn.adorn({ isFlipped: (this.#isFlipped = !this.#isFlipped) }));
    on("engine", () => this.#analyse(), "change");
    on("seconds", () => this.#analyse(), "change");
    on("territory", () => this.#showTerritory(), "change");
    on("comment", () => this.#keep({ node: this.#study.node, text: control("comment").value }), "input");
    on("comment", () => this.#edit({ comment: control("comment").value }), "change");
    on("review", () => this.review());
    on("promote", () => this.#edit("promote"));
    // The second click of a double click would delete the move before too.
    byId("delete").addEventListener("click", (event) => event.detail < 2 && this.#edit("delete"), { signal });
    on("play-on", () => this.position && offerSetup(signal, this.position));
    on("save-study", () => this.#download());
    on("fen", () => control("fen").select(), "focus");
    addEventListener("keydown", (event) => this.#press(event), { signal });
  }

  /** @param {Bookmark} bookmark */
  async restore({ sgf, node, draft }) {
    const change = draft ? { node: draft.node, edit: { comment: draft.text } } : { node, edit: { play: [] } };
    this.show(await ask("record/edit", this.signal, { sgf, ...change }));
  }

  async review() {
    const line = this.#line().map((node) => this.#study.nodes[node]);
    if (line.length > 1 && !this.puzzle.isPosed) await this.evaluation.review(line);
  }

  /** Undo brings back what was shown before. @param {Study} study */
  show(study, isAnimated = false) {
    [this.#study, this.#draft] = [study, undefined];
    this.#list = new MoveList(study.nodes, (node) => this.#go(node));
    setText("title", study.title);
    this.puzzle.show(study);
    if (this.puzzle.isPosed) this.position = null;
    this.#go(study.node, isAnimated);
  }

  /** @param {number} node */
  async #go(node, isAnimated = false) {
    this.#study.node = node;
    const { fen, comment, play, parent, children } = this.#study.nodes[node];
    this.#list?.select(node);
    control("comment").value = comment;
    control("fen").value = fen;
    for (const id of ["first", "back", "delete", "promote"]) control(id).disabled = parent === null;
    for (const id of ["forward", "last"]) control(id).disabled = children.length === 0;
    this.#showOutlooks();
    this.#keep();
    this.#showStatus();
    if (fen === this.position?.fen) return this.turn.adorn({ last: play?.[1] });
    this.position = null;
    this.evaluation.stop();
    /** @type {Position} */
    const position = await ask("position", this.positions.next(), { position: fen });
    this.position = position;
    const scene = { rows: position.rows, isFlipped: this.#isFlipped, last: play?.[1], regions: position.ending?.regions };
    this.turn.begin(scene, position.legal);
    if (play && isAnimated) this.turn.board.replay(play[1]);
    showResult(position, null, null);
    this.#showTerritory();
    await this.#analyse();
  }

  /** @param {string} move */
  #move(move) {
    if (!this.puzzle.isPosed) return this.#edit({ play: [move] });
    if (this.puzzle.attempt(move)) return;
    this.position = null;
    return this.#go(this.#study.node);
  }

  /** @param {string} way */
  #step(way) {
    if (this.puzzle.isPosed) return;
    const { parent, children } = this.#study.nodes[this.#study.node] ?? {};
    const siblings = typeof parent === "number" ? this.#study.nodes[parent].children : [];
    const place = siblings.indexOf(this.#study.node);
    const [up, down] = [siblings[place - 1], siblings[place + 1]];
    const node = { first: 0, back: parent, forward: children?.[0], last: this.#line().at(-1), up, down }[way];
    if (typeof node === "number") this.#go(node, way === "forward");
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const way = { Home: "first", ArrowLeft: "back", ArrowRight: "forward", End: "last", ArrowUp: "up", ArrowDown: "down" }[event.key];
    if (!way || isTyping(event) || event.altKey || event.metaKey || !this.#list) return;
    event.preventDefault();
    this.#step(way);
  }

  /** The start, and the moves of the line that goes through the current node. */
  #line() {
    const { nodes, node } = this.#study;
    const line = [node];
    for (let parent = nodes[node].parent; parent !== null; parent = nodes[parent].parent) line.unshift(parent);
    for (let [child] = nodes[node].children; child !== undefined; [child] = nodes[child].children) line.push(child);
    return line.filter((each) => each === 0 || nodes[each].play);
  }

  /** @param {{play: string[]} | {comment: string} | "promote" | "delete"} edit */
  #edit(edit, isAnimated = false) {
    const [meant, numbering] = [this.#study.node, this.#numbering];
    const isComment = typeof edit === "object" && "comment" in edit;
    const apply = async () => {
      if (numbering !== this.#numbering) return;
      /** @type {Study} */
      const study = await ask("record/edit", this.signal, { sgf: this.#study.sgf, node: meant, edit });
      if (!isComment) this.#numbering++;
      // A comment is sent as its box loses the focus, perhaps to a click that has gone to another move.
      this.show(isComment ? { ...study, node: Math.min(this.#study.node, study.nodes.length - 1) } : study, isAnimated);
    };
    const applied = this.#edits.then(apply);
    this.#edits = applied.catch(() => {
      this.position = null;
      if (!this.signal.aborted) this.#go(this.#study.node);
    });
    return applied.then();
  }

  async #undo() {
    await this.#edits;
    const bookmark = stepBack();
    byId("collection").hidden = byId("next-puzzle").hidden = true;
    if (bookmark) await this.restore(bookmark);
  }

  async #analyse() {
    const play = (/** @type {string[]} */ moves) => this.#edit({ play: moves }, true);
    if (this.position && !this.puzzle.isPosed) await this.evaluation.analyse(this.position, (lines) => this.turn.adorn({ lines }), play);
  }

  #keep(draft = this.#draft) {
    this.#draft = draft;
    keep({ sgf: this.#study.sgf, node: this.#study.node, draft });
  }

  async #download() {
    await this.#edits;
    const href = URL.createObjectURL(new Blob([this.#study.sgf], { type: "application/x-go-sgf" }));
    html("a", { href, download: "study.sgf" }).click();
    URL.revokeObjectURL(href);
  }

  #showOutlooks() {
    const [{ nodes, node }, line, { outlooks, marks }] = [this.#study, this.#line(), this.evaluation];
    const points = line.map((each) => ({ outlook: outlooks.get(nodes[each].fen), mark: marks.get(nodes[each].fen) }));
    drawGraph(points, line.findIndex((each) => nodes[each].fen === nodes[node].fen), (index) => this.#go(line[index]));
    this.#list?.mark(marks);
  }

  #showTerritory() {
    const territory = control("territory").checked && !this.position?.ending ? this.position?.territory : undefined;
    const count = (/** @type {string} */ mark) => (territory ?? []).join("").split(mark).length - 1;
    setText("tally", territory ? `○${count("w")} ■${count("b")}` : "");
    this.turn.adorn({ territory });
  }

  #showStatus() {
    if (this.position) setText("status", this.turn.prompt ?? `${capital(this.position.turn)} to move`);
    control("undo").disabled = !this.turn.prompt && !canUndo();
    byId("undo").title = this.turn.prompt ? "" : "Undo the last change to the study";
  }
}
