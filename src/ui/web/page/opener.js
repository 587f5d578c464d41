// The ways into the analysis view: a file, pasted text, one of the server's games, or the last study.

import { Refusal, ask, request } from "./api.js";
import { byId, control, dialog, listener, notify, reason, setText } from "./dom.js";
import { lastStudy } from "./shelf.js";
import { Desk } from "./study.js";

/** @import {Position, Study} from "./api.js" */

const MAX_FILE_BYTES = 4 << 20;
const STORED_GAME = /^(games|entries|match\/games)\/\w+$/;

/** What the view opens next. @type {Blob | null} */
let waiting = null;

/** From any view. @param {Blob} file */
export function openInAnalysis(file) {
  waiting = file;
  if (location.hash === "#/analysis") dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = "#/analysis";
}

/** @param {AbortSignal} signal @param {string} source */
export async function showAnalysis(signal, source) {
  const [desk, on] = [new Desk(signal), listener(signal)];
  let collection = new Blob();
  const review = () => void (control("engine").checked && desk.review());

  /** @param {Blob} file */
  const open = async (file, number = 1) => {
    // The server refuses it too, but a browser that is still sending does not hear why.
    if (file.size > MAX_FILE_BYTES) throw new Refusal(413, "that is larger than the limit of 4 MB");
    /** @type {Study} */
    const study = await ask(`record?game=${number}`, signal, file);
    collection = file;
    byId("collection").hidden = study.games === 1;
    Object.assign(control("game-number"), { value: number, max: study.games });
    byId("next-puzzle").hidden = number === study.games;
    setText("game-count", `of ${study.games}`);
    notify(study.warning ? reason(study.warning) : "");
    dialog("opener").close();
    desk.puzzle.hide();
    desk.show(study);
    review();
  };
  const openFromForm = (/** @type {Blob | undefined} */ file) =>
    file && open(file).catch((error) => setText("opener-error", reason(error)));
  const openLast = async () => {
    const last = lastStudy();
    if (last) return desk.restore(last).then(review);
    /** @type {Position} */
    const start = await ask("position", signal, { position: "10" });
    await open(new Blob([start.fen]));
  };

  on("open", () => {
    control("file").value = "";
    setText("opener-error", "");
    dialog("opener").showModal();
  });
  on("opener-cancel", () => dialog("opener").close());
  on("file", () => openFromForm(control("file").files?.[0]), "change");
  on("opener-form", () => openFromForm(new Blob([control("pasted").value])), "submit");
  on("game-number", () => control("game-number").reportValidity() && open(collection, Number(control("game-number").value)), "change");
  on("next-puzzle", () => open(collection, Number(control("game-number").value) + 1));
  on("edit", () => (location.hash = `#/editor/${encodeURIComponent(control("fen").value)}`));

  byId("collection").hidden = byId("next-puzzle").hidden = true;
  history.replaceState(null, "", "#/analysis");
  const dropped = waiting;
  waiting = null;
  try {
    const file = STORED_GAME.test(source) ? await (await request(`${source}/sgf`, signal)).blob() : dropped;
    if (file) return await open(file);
  } catch (error) {
    signal.throwIfAborted();
    await openLast();
    throw error;
  }
  await openLast();
}
