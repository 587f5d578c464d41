// Setting up a position by hand.

import { setPath } from "./address.js";
import { ask } from "./api.js";
import { Board, contentOf, withContent } from "./board.js";
import { byId, control, listener, setText } from "./dom.js";
import { openInAnalysis } from "./opener.js";

/** @param {AbortSignal} signal @param {string[]} parts */
export async function showEditor(signal, [start = ""]) {
  /** @type {string[]} */
  let rows = [];
  const fen = () => `${rows.join("/").replace(/\.+/g, (run) => String(run.length))} ${control("to-move").value}`;
  const board = new Board(signal, {
    pick(square) {
      const brush = /** @type {HTMLInputElement} */ (byId("brush").querySelector(":checked")).value;
      show(withContent(rows, square, contentOf(rows, square) === brush ? "." : brush));
    },
  });

  /** @param {string[]} changed */
  function show(changed) {
    rows = changed;
    control("files").valueAsNumber = rows[0].length;
    control("ranks").valueAsNumber = rows.length;
    board.draw({ rows });
    setPath(`#/editor/${encodeURIComponent(fen())}`);
  }

  /** @param {string} name */
  async function load(name) {
    /** @type {import("./api.js").Position} */
    const position = await ask("position", signal, { position: name });
    control("to-move").value = position.turn[0];
    show(position.rows);
  }

  /** From a1, so that squares keep their names. */
  function resize() {
    if (!control("files").reportValidity() || !control("ranks").reportValidity()) return;
    const [width, height] = [control("files").valueAsNumber, control("ranks").valueAsNumber];
    show(Array.from({ length: height }, (_, row) => (rows[rows.length - height + row] ?? "").padEnd(width, ".").slice(0, width)));
  }

  setText("status", "Pick a square to fill it, or to empty it.");
  await load(start || "10");
  const on = listener(signal);
  on("to-move", () => show(rows), "change");
  on("files", resize, "change");
  on("ranks", resize, "change");
  on("edit-clear", () => show(rows.map((row) => ".".repeat(row.length))));
  on("edit-start", () => load(`${rows[0].length}x${rows.length}`));
  on("edit-done", () => openInAnalysis(new Blob([fen()]), signal));
}
