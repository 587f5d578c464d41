// What the engine makes of the positions of a study: its lines now, and all that it has said so far.

import { follow } from "./api.js";
import { byId, control, html, render, setText } from "./dom.js";
import { Latest, pause } from "./tasks.js";
import { capital } from "./words.js";

/**
 * @import {Analysis, Colour, Line, MarginKind, Position, Verdict} from "./api.js"
 * @typedef {{chance: number | null, margin: number, kind: MarginKind, isProved: boolean}} Outlook For White.
 */

const LINES = 3;
/** No search is begun for a position that is only stepped over. */
const SETTLE_MILLISECONDS = 120;

/** @param {Line} line @param {Colour} mover @returns {Outlook} */
function outlookOf({ win_probability: chance, margin, margin_kind: kind, proved }, mover) {
  const own = { chance, margin, kind, isProved: proved !== null };
  return mover === "white" ? own : { ...own, chance: chance === null ? null : 1 - chance, margin: -margin };
}

/** From the view of the side that leads. @param {Outlook} outlook */
function describe({ chance, margin, kind, isProved }) {
  const isWhites = chance === null ? margin >= 0 : chance >= 0.5;
  const [leader, lead] = isWhites ? ["White", margin] : ["Black", -margin];
  if (isProved) return `${leader} wins by ${{ exact: "exactly", bound: "at least", estimate: "about" }[kind]} ${Math.round(lead)}`;
  const percent = chance === null ? "" : ` ${Math.min(99, Math.round(100 * (isWhites ? chance : 1 - chance)))}%`;
  return `${leader}${percent}, about ${lead < 0 ? "−" : "+"}${Math.abs(lead).toFixed(1)}`;
}

export class Evaluation {
  /** By FEN. @type {Map<string, Outlook>} */
  outlooks = new Map();

  /** @param {AbortSignal} signal @param {() => void} onNews */
  constructor(signal, onNews) {
    this.onNews = onNews;
    this.analyses = new Latest(signal);
  }

  /** Ends the analysis, and gives the signal for the next. */
  stop() {
    byId("lines").replaceChildren();
    setText("effort", "");
    return this.analyses.next();
  }

  /** @param {Position} position @param {(moves: string[]) => void} onBest */
  async analyse({ fen, turn }, onBest) {
    const signal = this.stop();
    onBest([]);
    if (!control("engine").checked) return;
    await pause(SETTLE_MILLISECONDS, signal);
    const question = { position: fen, lines: LINES, seconds: Number(control("seconds").value) };
    let effort = "";
    await follow("analysis", signal, question, (/** @type {Analysis} */ { lines, depth, nodes }) => {
      const buttons = lines.map((line, rank) => {
        const parts = [html("i", {}, String(rank + 1)), html("b", {}, describe(outlookOf(line, turn))), html("span", {}, line.moves.join("  "))];
        return html("button", { "data-value": line.moves[0] }, ...parts);
      });
      render(byId("lines"), buttons);
      effort = lines[0]?.proved ? "proved" : `depth ${depth}, ${nodes.toLocaleString("en", { notation: "compact" })} positions`;
      setText("effort", `${capital(effort)}…`);
      if (lines.length && (depth > 3 || !this.outlooks.has(fen))) this.#learn(fen, outlookOf(lines[0], turn));
      onBest(lines.map((line) => line.moves[0]));
      this.onNews();
    });
    setText("effort", capital(effort));
  }

  /** @param {Verdict} verdict @param {string} before @param {string} after The FEN before and after the move. */
  learnFrom({ ply, colour, played, best }, before, after) {
    this.#learn(after, outlookOf(played, colour));
    if (ply === 1) this.#learn(before, outlookOf(best, colour));
  }

  /** Learns what earlier reviews found. @param {import("./study-game.js").StudyGame} game */
  recall(game) {
    game.nodes.forEach(({ parent, fen }, node) => {
      const verdict = game.verdictAt(node);
      if (verdict) this.learnFrom(verdict, game.nodes[parent ?? 0].fen, fen);
    });
  }

  /** An estimate never replaces a proof, nor a bound an exact margin. @param {string} fen @param {Outlook} outlook */
  #learn(fen, outlook) {
    const known = this.outlooks.get(fen);
    if (!known?.isProved || (outlook.isProved && known.kind !== "exact")) this.outlooks.set(fen, outlook);
  }
}
