// The count at the end of a game, in words.

import { byId, html, setText } from "./dom.js";
import { capital, plural } from "./words.js";

/** @import {Colour, Ending, Position} from "./api.js" */

/** @param {Ending} ending @param {Colour | null} person The side that is called "you". */
export const verdict = ({ winner }, person) =>
  person ? (winner === person ? "You win!" : "Otrera wins") : `${capital(winner)} wins`;

/** @param {Position} position @param {Colour | null} person @param {number | null} score */
export function showResult({ ending, turn, legal }, person, score) {
  byId("result").hidden = !ending;
  if (!ending) return;
  const left = (/** @type {Colour} */ colour) =>
    ending.regions.reduce((sum, region) => sum + (region.owner === colour ? region.moves : 0), 0);
  const [won, lost] = [left(ending.winner), left(ending.winner === "white" ? "black" : "white")];
  const [winner, bound] = [capital(ending.winner), ending.result.endsWith("+") ? "at least " : ""];
  const sentences = [
    Object.keys(legal).length === 0
      ? `${capital(turn)} cannot move, and ${winner} has ${bound}${plural(won, "move")} left.`
      : `The sides are walled apart. White has ${plural(left("white"), "move")} left, and Black has ${left("black")}.`,
  ];
  if (won === lost && won > 0) sentences.push(`It is ${capital(turn)}'s turn, so ${capital(turn)} runs out first.`);
  for (const { owner, squares, moves } of bound ? [] : ending.regions) {
    if (moves === squares.length) continue;
    sentences.push(
      `${capital(owner)}'s region at ${squares[0]} has ${squares.length} squares but only ${plural(moves, "move")}: ` +
        "each move must burn a square, and going into one dead end shuts off another.",
    );
  }
  const sum = ending.winner === person ? `100 for the win, and ${ending.margin} for the margin` : "the moves that you had left";
  setText("verdict", verdict(ending, person));
  setText("score", score === null ? "" : `Score ${score}: ${sum}`);
  byId("counts").replaceChildren(...sentences.map((sentence) => html("p", {}, sentence)));
}
