// A study's moves, with each variation indented beneath the move that it replaces.

import { byId, html, render } from "./dom.js";

/** @import {StudyGame} from "./study-game.js" */

/** @param {StudyGame} game */
export function showMoves(game) {
  /** @type {(choices: number[], ply: number) => HTMLElement[]} */
  const line = (choices, ply) => {
    const parts = [];
    while (choices.length) {
      const [node, ...others] = choices;
      const { play, children } = game.nodes[node];
      const variations = others.map((other) => html("div", { "data-key": game.moveKey(other) + other }, ...line([other], ply)));
      parts.push(moveButton(game, node, ply + 1), ...variations);
      [choices, ply] = [children, play ? ply + 1 : ply];
    }
    return parts;
  };
  render(byId("moves"), line(game.nodes[0].children, 0));
}

/** @param {StudyGame} game @param {number} node @param {number} ply */
function moveButton(game, node, ply) {
  const { play } = game.nodes[node];
  const mark = game.verdictAt(node)?.mark ?? game.nodes[node].mark;
  const label = play ? [html("small", {}, `${ply}. `), play[1] + mark] : [];
  const button = html("button", { tabindex: -1, "data-key": node, "data-value": node }, ...label, game.commentAt(node) || !play ? " ✎" : "");
  button.classList.toggle("marked", mark !== "");
  button.ariaCurrent = node === game.node ? "step" : null;
  return button;
}

/** Not by scrollIntoView, which on a phone would scroll the whole page. */
export function revealCurrentMove() {
  const [list, button] = [byId("moves"), byId("moves").querySelector("[aria-current]")];
  const [top, height] = button instanceof HTMLElement ? [button.offsetTop, button.offsetHeight] : [0, 0];
  list.scrollTop = Math.min(top, Math.max(list.scrollTop, top + height - list.clientHeight));
}
