// A turn in the making: the amazon, its landing square, then the arrow, each from the backend's list.

import { Board, contentOf, withContent } from "./board.js";
import { isTyping } from "./dom.js";

/** @import {Legal} from "./api.js" */
/** @import {Scene} from "./board.js" */

export class Turn {
  /** @type {Scene | null} */
  #scene = null;
  /** @type {Legal} */
  #legal = {};
  /** @type {string[]} */
  #picked = [];
  /** An amazon that has landed is being dragged again, to land elsewhere. */
  #isCorrecting = false;
  #isLocked = false;

  /** @param {AbortSignal} signal @param {(move: string) => void} onMove @param {() => void} onStage */
  constructor(signal, onMove, onStage) {
    this.onMove = onMove;
    this.onStage = onStage;
    this.board = new Board(signal, {
      pick: (square) => this.#pick(square),
      lift: (square) => this.#lift(square),
      drop: (square) => this.#drop(square),
    });
    addEventListener("keydown", (event) => event.key === "Escape" && !isTyping(event) && this.undo(), { signal });
  }

  /** What to pick next, once an amazon is chosen. */
  get prompt() {
    return [null, "Move it to a dot.", "Now shoot at an orange target."][this.#picked.length] ?? null;
  }

  /** The arrow has flown, and the server has yet to answer. */
  get isComplete() {
    return this.#picked.length === 3;
  }

  /** @param {Scene} scene @param {Legal} legal Empty while nobody here may move. */
  begin(scene, legal) {
    [this.#scene, this.#legal, this.#picked] = [scene, legal, []];
    this.#isCorrecting = this.#isLocked = false;
    this.#draw();
  }

  /** Takes no more picks for a position that is about to be replaced. */
  lock() {
    this.#isLocked = true;
    if (this.prompt) this.#picked = [];
    this.#draw();
  }

  /** Changes the picture, but not the turn. @param {Partial<Scene>} changes */
  adorn(changes) {
    this.#scene = this.#scene && { ...this.#scene, ...changes };
    this.#draw();
  }

  /** Takes the amazon back, if its arrow has not flown, and says whether there was one. */
  undo() {
    if (!this.prompt) return false;
    const [from, to] = this.#picked.splice(0);
    this.#draw();
    if (to) this.board.slide(to, from);
    return true;
  }

  /** @param {string} square */
  #lift(square) {
    if (this.#picked.length === 2) this.#isCorrecting = true;
    else if (square in this.#legal && !this.isComplete) this.#picked = [square];
    this.#draw();
  }

  /** A drop only ever lands the amazon. Where it cannot land, it stays as it was. @param {string | undefined} square */
  #drop(square = "") {
    const [from] = this.#picked;
    this.#isCorrecting = false;
    if (this.prompt && square === from) this.#picked = [from];
    else if (this.prompt && square in this.#legal[from]) this.#picked = [from, square];
    this.#draw();
  }

  /** @param {string} square */
  #pick(square) {
    const [from, to, arrow] = this.#picked;
    if (arrow || this.#isLocked) return;
    if (!to) {
      const isStep = from && square in this.#legal[from];
      this.#picked = isStep ? [from, square] : square !== from && square in this.#legal ? [square] : [];
      this.#draw();
      if (isStep) this.board.slide(from, square);
    } else if (square === to) {
      this.undo();
    } else if (this.#legal[from][to].split(" ").includes(square)) {
      this.#picked.push(square);
      this.#draw();
      this.board.shoot(to, square);
      this.onMove(`${from}-${to}/${square}`);
    }
  }

  #draw() {
    if (!this.#scene) return;
    const [from, to, arrow] = this.#picked;
    const scene = { ...this.#scene, marks: new Map() };
    if (to) {
      const rows = withContent(withContent(scene.rows, to, contentOf(scene.rows, from)), from, ".");
      Object.assign(scene, { rows, last: undefined, lines: [], better: undefined, territory: undefined, regions: [] });
    }
    if (arrow) {
      Object.assign(scene, { rows: withContent(scene.rows, arrow, "*"), last: `${from}-${to}/${arrow}` });
    } else if (to && this.#isCorrecting) {
      for (const landing of Object.keys(this.#legal[from])) scene.marks.set(landing, landing === to ? "chosen" : "step");
    } else if (to) {
      for (const target of this.#legal[from][to].split(" ")) scene.marks.set(target, "arrow");
      scene.marks.set(to, "chosen");
    } else {
      for (const amazon of this.#isLocked ? [] : Object.keys(this.#legal)) scene.marks.set(amazon, amazon === from ? "chosen" : "ready");
      for (const landing of Object.keys(this.#legal[from] ?? {})) scene.marks.set(landing, "step");
    }
    this.board.draw(scene);
    this.onStage();
  }
}
