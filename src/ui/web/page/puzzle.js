// Posing a study as a problem. Until it is solved or given up, all that could give the answer away is hidden.

import { byId, listener, setText } from "./dom.js";

/** @import {Tree} from "./api.js" */

export class Puzzle {
  /** @type {string | null} */
  #solution = null;
  /** The start of the last one whose answer has been seen, which an edit must not pose again. */
  #answered = "";
  #start = "";

  /** @param {AbortSignal} signal @param {() => void} onAnswer */
  constructor(signal, onAnswer) {
    this.onAnswer = onAnswer;
    listener(signal)("reveal", () => this.#answer("This is the answer."));
    signal.addEventListener("abort", () => this.hide());
  }

  get isPosed() {
    return byId("puzzle").hasAttribute("data-posed");
  }

  /** @param {Tree} tree */
  show({ solution, node, nodes }) {
    [this.#solution, this.#start] = [solution, nodes[0].fen];
    if (!solution) return this.hide();
    if (this.#start === this.#answered) return;
    this.#answered = "";
    byId("puzzle").hidden = false;
    this.#pose(node === 0, node === 0 ? nodes[0].comment || "Find the best move." : "You have seen the answer to this one.");
  }

  /** Says whether the move is the answer. @param {string} move */
  attempt(move) {
    if (move === this.#solution) this.#answer("Right!");
    else setText("task", `${move} is not the best. Try again.`);
    return move === this.#solution;
  }

  /** @param {string} text */
  #answer(text) {
    this.#answered = this.#start;
    this.#pose(false, text);
    this.onAnswer();
  }

  /** @param {boolean} isPosed @param {string} text */
  #pose(isPosed, text) {
    byId("puzzle").toggleAttribute("data-posed", isPosed);
    byId("reveal").hidden = !isPosed;
    setText("task", text);
  }

  /** Forgets the puzzle, so that even one from the same position is posed afresh. */
  hide() {
    this.#answered = "";
    this.#pose(false, "");
    byId("puzzle").hidden = true;
  }
}
