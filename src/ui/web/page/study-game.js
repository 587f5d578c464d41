// One game of a study as it is worked on: its tree, its comments, and Undo. Every change is stored at once.

import { ask } from "./api.js";
import { newId, saveGame } from "./studies.js";
import { FOREVER } from "./tasks.js";

/**
 * @import {Tree, Verdict} from "./api.js"
 * @import {State, StoredGame, Study} from "./studies.js"
 * @typedef {{play: string[]} | "promote" | "delete"} Edit
 * @typedef {{node: number | null, comment: string}} Request Where an edit is to be made, and what is typed meanwhile.
 */

const UNDO_CHARACTERS = 1_000_000;
const NO_EDIT = { play: [] };

/** @param {string[]} texts */
const joined = (...texts) => texts.filter(Boolean).join("\n");

export class StudyGame {
  /** Edits go one after another, since each is made to the result of the last. */
  #queue = Promise.resolve();
  /** @type {Set<Request>} */
  #requests = new Set();
  /** The edit after which the reader expects to stand, unless they have gone elsewhere since. @type {Request | null} */
  #followed = null;
  /** The same if it is a move, which the board already shows. @type {Request | null} */
  #arriving = null;
  /** The node whose comment is being typed. All of that is one step for Undo. */
  #commented = -1;
  #stored;

  /** @param {Study} study @param {StoredGame} stored @param {Tree} tree @param {() => void} onSave */
  constructor(study, stored, tree, onSave) {
    this.study = study;
    this.tree = tree;
    this.onSave = onSave;
    this.#stored = { ...stored, node: tree.node, writer: newId() };
  }

  /** @param {Study} study @param {StoredGame} stored @param {AbortSignal} signal */
  static async open(study, stored, signal, onSave = () => {}) {
    return new StudyGame(study, stored, await ask("record/edit", signal, { sgf: stored.sgf, node: stored.node, edit: NO_EDIT }), onSave);
  }

  get nodes() {
    return this.tree.nodes;
  }

  get number() {
    return this.#stored.number;
  }

  get node() {
    return this.#stored.node;
  }

  /** @param {"earlier" | "later"} way */
  canRestore(way) {
    return this.#stored[way].length > 0;
  }

  /** The start, and the moves of the line that goes through the current node. */
  line() {
    const line = [this.node];
    for (let { parent } = this.nodes[this.node]; parent !== null; { parent } = this.nodes[parent]) line.unshift(parent);
    for (let [child] = this.nodes[this.node].children; child !== undefined; [child] = this.nodes[child].children) line.push(child);
    return line.filter((node) => node === 0 || this.nodes[node].play);
  }

  /** @param {number} node */
  go(node) {
    [this.#stored.node, this.#followed, this.#arriving] = [node, null, null];
    this.#save(false);
  }

  /** @param {number} node */
  commentAt(node) {
    return this.#stored.comments[node] ?? this.nodes[node].comment;
  }

  /** Of the move that is on the board. */
  get comment() {
    return this.#arriving?.comment ?? this.commentAt(this.node);
  }

  set comment(text) {
    if (this.#arriving) {
      this.#arriving.comment = text;
    } else {
      if (this.#commented !== this.node) this.#beginStep();
      this.#commented = this.node;
      this.#stored.comments = { ...this.#stored.comments, [this.node]: text };
    }
    this.#save(true);
  }

  /** @param {number} node @returns {Verdict | undefined} */
  verdictAt(node) {
    return this.#stored.verdicts[this.moveKey(node)];
  }

  /** A name for a move that outlasts any edit. @param {number} node */
  moveKey(node) {
    const { parent, play } = this.nodes[node];
    return `${this.nodes[parent ?? 0].fen} ${play?.[1]}`;
  }

  /** @param {string} moveKey @param {Verdict} verdict */
  addVerdict(moveKey, verdict) {
    this.#stored.verdicts[moveKey] = verdict;
    this.#save(false);
  }

  /** It is made and stored even if the view is left meanwhile. @param {Edit} edit */
  edit(edit) {
    /** @type {Request} */
    const request = { node: this.node, comment: "" };
    this.#requests.add(request);
    [this.#followed, this.#arriving] = [request, typeof edit === "object" ? request : null];
    return this.#inTurn(async () => {
      try {
        const { node } = request;
        if (node !== null) this.#accept(await ask("record/edit", FOREVER, { sgf: this.#stored.sgf, node, edit }), request);
      } finally {
        this.#stored.comments = this.#withComment(this.#stored.comments, request);
        this.#requests.delete(request);
        if (this.#arriving === request) this.#arriving = null;
        this.#save(true);
      }
    });
  }

  /** Undo, or Redo. @param {"earlier" | "later"} way */
  restore(way) {
    return this.#inTurn(async () => {
      const state = this.#stored[way].at(-1);
      if (!state) return;
      /** @type {Tree} */
      const tree = await ask("record/edit", FOREVER, { sgf: state.sgf, node: state.node, edit: NO_EDIT });
      // A comment typed meanwhile has begun a step of its own, and wins.
      if (this.#stored[way].at(-1) !== state) return;
      this.#stored[way].pop();
      this.#stored[way === "earlier" ? "later" : "earlier"].push(this.#state());
      for (const request of this.#requests) if (state.sgf !== this.#stored.sgf) request.node = null;
      [this.tree, this.#commented] = [tree, -1];
      Object.assign(this.#stored, state);
      this.#save(true);
    });
  }

  /** Waits for the edits that are on their way. */
  settled() {
    return this.#queue;
  }

  /** With the comments, and with each mistake that a review found or cleared. @param {AbortSignal} signal */
  async sgf(signal) {
    await this.#queue;
    const marked = this.nodes.flatMap(({ mark }, node) => {
      const verdict = this.verdictAt(node);
      return verdict && (verdict.mark || mark) ? [[node, verdict.stored]] : [];
    });
    /** @type {Tree} */
    const tree = await ask("record/edit", signal, { ...this.#state(), edit: NO_EDIT, reviews: Object.fromEntries(marked) });
    return tree.sgf;
  }

  /** @param {() => Promise<void>} work */
  #inTurn(work) {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done;
  }

  /** Carries all that is known by a node's number over to the new numbers. @param {Tree} tree @param {Request} made */
  #accept(tree, made) {
    const { node, comments } = this.#stored;
    this.#beginStep();
    const moved = Object.entries(comments).map(([old, text]) => [tree.renumbered[Number(old)], text]);
    this.#stored.comments = Object.fromEntries(moved.filter(([number]) => number !== null));
    for (const request of this.#requests) request.node = request === made ? tree.node : (tree.renumbered[request.node ?? -1] ?? null);
    this.#stored.node = this.#followed === made ? tree.node : (tree.renumbered[node] ?? tree.node);
    [this.tree, this.#stored.sgf] = [tree, tree.sgf];
  }

  /** @param {State["comments"]} comments @param {Request} request */
  #withComment(comments, { node, comment }) {
    const place = node ?? this.node;
    return comment ? { ...comments, [place]: joined(comments[place] ?? this.nodes[place].comment, comment) } : comments;
  }

  /** @returns {State} */
  #state() {
    const { sgf, node, comments } = this.#stored;
    return { sgf, node, comments };
  }

  #beginStep() {
    const { earlier } = this.#stored;
    earlier.push(this.#state());
    let characters = earlier.reduce((sum, state) => sum + state.sgf.length + JSON.stringify(state.comments).length, 0);
    while (characters > UNDO_CHARACTERS && earlier.length > 1) characters -= JSON.stringify(earlier.shift()).length;
    [this.#stored.later, this.#commented] = [[], -1];
  }

  /** @param {boolean} isChange */
  async #save(isChange) {
    // If the page is closed before a move arrives, its comment is kept on the move before.
    const comments = [...this.#requests].reduce((all, request) => this.#withComment(all, request), this.#stored.comments);
    await saveGame(this.study, { ...this.#stored, comments }, isChange);
    this.onSave();
  }
}
