// The review of a line: how far it has come, each side's worst move, and what the current move cost.

import { follow } from "./api.js";
import { byId, html, render, setText } from "./dom.js";
import { capital } from "./words.js";

/**
 * @import {Verdict} from "./api.js"
 * @import {StudyGame} from "./study-game.js"
 */

/**
 * @param {StudyGame} game
 * @param {AbortSignal} signal
 * @param {(verdict: Verdict, key: string, before: string, after: string) => void} onVerdict With the move's key and FENs.
 */
export function reviewLine(game, signal, onVerdict) {
  // The nodes may be renumbered while the review runs.
  const line = game.line().map((node) => ({ ...game.nodes[node], key: game.moveKey(node) }));
  const course = { start: line[0].fen, plays: line.slice(1).map((node) => node.play) };
  return follow("review", signal, course, (/** @type {Verdict} */ verdict) => {
    game.addVerdict(line[verdict.ply].key, verdict);
    onVerdict(verdict, line[verdict.ply].key, line[verdict.ply - 1].fen, line[verdict.ply].fen);
  });
}

/** The costlier first. @param {Verdict} first @param {Verdict} second */
const byCost = (first, second) =>
  second.mark.length - first.mark.length ||
  (second.loss.win_probability ?? 0) - (first.loss.win_probability ?? 0) ||
  second.loss.margin - first.loss.margin;

/** A line may break between the clauses, but not at the hyphen of a move. @param {string} account */
const clauses = (account) => account.split(/(?<=; )/).map((clause) => html("span", { class: "clause" }, clause));

/** @param {StudyGame} game @param {Set<string> | null} reviewed The keys of the moves that the running review has judged. */
export function showReview(game, reviewed) {
  const moves = game.line().slice(1);
  const judged = moves.flatMap((node) => {
    const verdict = game.verdictAt(node);
    return verdict ? [{ node, verdict }] : [];
  });
  const done = reviewed ? moves.filter((node) => reviewed.has(game.moveKey(node))).length : judged.length;
  byId("review-panel").hidden = moves.length === 0;
  Object.assign(byId("review-progress"), { max: moves.length || 1, value: done });
  setText("review-count", `${done} of ${moves.length}${reviewed === null ? "" : "…"}`);

  // Nobody chose the two moves that a Daily game begins with.
  const given = game.study.claim ? 2 : game.tree.given_plies;
  const costly = judged.filter(({ verdict }) => verdict.account && verdict.ply > given).sort((first, second) => byCost(first.verdict, second.verdict));
  const rows = ["white", "black"].map((colour) => {
    const worst = costly.find(({ verdict }) => verdict.colour === colour);
    const nothing = judged.length === moves.length ? "No move cost much." : "None found so far.";
    /** @type {Record<string, string | number>} */
    const state = worst ? { "data-value": worst.node } : { "aria-disabled": "true" };
    return html("button", state, html("b", {}, `${capital(colour)}'s worst`), html("span", {}, ...clauses(worst?.verdict.account ?? nothing)));
  });
  render(byId("worst"), rows);

  const account = game.verdictAt(game.node)?.account;
  render(byId("account-text"), clauses(account ?? ""));
  byId("account").classList.toggle("silent", !account);
}
