// A study's moves, with each variation indented beneath the move that it replaces.

import { byId, html } from "./dom.js";

/** @import {Branch} from "./api.js" */

export class MoveList {
  /** By node. @type {Map<number, HTMLElement>} */
  #buttons = new Map();

  /** @param {Branch[]} nodes @param {(node: number) => void} onChoose */
  constructor(nodes, onChoose) {
    this.nodes = nodes;
    this.onChoose = onChoose;
    byId("moves").replaceChildren(...this.#line(nodes[0].children, 0));
  }

  /** @param {number[]} choices @param {number} ply @returns {HTMLElement[]} */
  #line(choices, ply) {
    const parts = [];
    while (choices.length) {
      const [node, ...others] = choices;
      const { play, comment, children } = this.nodes[node];
      const label = play ? [html("small", {}, `${ply + 1}. `), play[1], html("span")] : [];
      const button = html("button", { tabindex: -1 }, ...label, comment || !play ? " ✎" : "");
      button.onclick = () => this.onChoose(node);
      this.#buttons.set(node, button);
      parts.push(button, ...others.map((other) => html("div", {}, ...this.#line([other], ply))));
      [choices, ply] = [children, play ? ply + 1 : ply];
    }
    return parts;
  }

  /** @param {number} current */
  select(current) {
    const [list, button] = [byId("moves"), this.#buttons.get(current)];
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    button?.setAttribute("aria-current", "step");
    // Not scrollIntoView, which on a phone would scroll the board away.
    list.scrollTop = (button?.offsetTop ?? 0) - list.clientHeight / 2;
  }

  /** @param {Map<string, string>} marks By FEN. */
  mark(marks) {
    for (const [node, button] of this.#buttons) {
      const [mark, place] = [marks.get(this.nodes[node].fen) ?? "", button.querySelector("span")];
      if (!place || place.textContent === mark) continue;
      place.textContent = mark;
      button.classList.toggle("marked", mark !== "");
    }
  }
}
