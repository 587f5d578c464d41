// The analysis view: which study is open, and which of its games.

import { clearQuery, countInQuery, readAddress, setPath, setQuery } from "./address.js";
import { Refusal } from "./api.js";
import { Desk } from "./desk.js";
import { byId, control, download, listener, setEnabled, setText } from "./dom.js";
import { closeNotice, notify } from "./notice.js";
import { findStudy, lastStudy, offerOpener } from "./opener.js";
import { checkClaim } from "./share.js";
import { LAST_STUDY, addressOfStudy, loadGame, loadGames } from "./studies.js";
import { StudyGame } from "./study-game.js";
import { Latest } from "./tasks.js";
import { plural, reason } from "./words.js";

/** @import {Study} from "./studies.js" */

/** @param {AbortSignal} signal @param {string[]} parts */
export async function showAnalysis(signal, parts) {
  offerOpener(signal);
  byId("collection").hidden = true;
  const fallBack = (/** @type {unknown} */ error) => {
    if (!(error instanceof Refusal)) throw error;
    notify(`That could not be opened, so this is your last study. ${reason(error)}`);
    clearQuery();
    return lastStudy(signal);
  };
  const study = await (parts[0] ? findStudy(signal, parts).catch(fallBack) : lastStudy(signal));
  signal.throwIfAborted();
  if (parts[0] === "shared") {
    const isFlipped = readAddress().query.get("computer") === "white";
    clearQuery();
    setQuery({ flip: Number(isFlipped) });
  }
  byId("checked").hidden = !study.claim;
  if (study.claim) checkClaim(study.claim, signal);
  await new Collection(signal, study).open(countInQuery("game") || study.number);
}

class Collection {
  /** @type {StudyGame | null} */
  #game = null;
  /** The one in the picker, which may not be open yet. */
  #number = 1;
  #id;

  /** @param {AbortSignal} signal @param {Study} study */
  constructor(signal, study) {
    this.signal = signal;
    this.study = study;
    this.#id = study.id;
    this.desk = new Desk(signal);
    this.openings = new Latest(signal);
    const on = listener(signal);
    on("game-number", () => control("game-number").reportValidity() && this.open(control("game-number").valueAsNumber), "change");
    on("previous-game", () => this.open(this.#number - 1));
    for (const id of ["next-game", "next-puzzle"]) on(id, () => this.open(this.#number + 1));
    on("save-study", () => this.#download());
    const [first, ...others] = Object.values(study.faults);
    setText("faults", first ? `Left out: ${first}${others.length ? `; and ${plural(others.length, "other game")}` : ""}.` : "");
    setText("game-count", `of ${study.count}`);
    byId("collection").hidden = study.count === 1;
  }

  /** The first game from `number` on, in the direction of `step`, that could be read. @param {number} number @param {number} step */
  #readable(number, step) {
    while (number in this.study.faults) number += step;
    return number >= 1 && number <= this.study.count ? number : null;
  }

  /** A game that could not be read is passed over. @param {number} wanted */
  async open(wanted) {
    const signal = this.openings.next();
    if (this.#game) closeNotice();
    const number = this.#readable(wanted, wanted < this.#number ? -1 : 1) ?? this.study.number;
    try {
      this.#showPicker(number);
      await this.#game?.settled();
      const stored = await loadGame(this.study.id, number);
      if (!stored) throw new Refusal(404, "this study has been deleted");
      this.#game = await StudyGame.open(this.study, stored, signal, () => this.#noticeCopy());
      const remark = this.study.faults[wanted] ?? (stored.revision === 0 && stored.warning);
      if (remark) notify(reason(remark));
    } catch (error) {
      if (!signal.aborted && this.#game) this.#showPicker(this.#game.number);
      throw error;
    }
    this.#showAddress();
    this.desk.open(this.#game);
  }

  /** @param {number} number */
  #showPicker(number) {
    this.#number = number;
    Object.assign(control("game-number"), { value: number, max: this.study.count });
    setEnabled("previous-game", this.#readable(number - 1, -1) !== null);
    setEnabled("next-game", this.#readable(number + 1, 1) !== null);
    byId("next-puzzle").hidden = this.#readable(number + 1, 1) === null;
  }

  #showAddress() {
    sessionStorage.setItem(LAST_STUDY, this.study.id);
    setPath(addressOfStudy(this.study));
    setQuery({ game: this.study.count > 1 ? this.#number : "" });
  }

  #noticeCopy() {
    if (this.#id === this.study.id) return;
    this.#id = this.study.id;
    notify("Another tab has changed this study, so your change is in a copy. Both are under Saved.");
    if (!this.signal.aborted) this.#showAddress();
  }

  async #download() {
    const games = [];
    for (const stored of await loadGames(this.study.id)) {
      const isPlain = Object.keys({ ...stored.comments, ...stored.verdicts }).length === 0;
      const game = stored.number === this.#game?.number ? this.#game : isPlain ? null : await StudyGame.open(this.study, stored, this.signal);
      games.push(game ? await game.sgf(this.signal) : stored.sgf);
    }
    // Another tab may have deleted the study.
    if (!games.length && this.#game) games.push(await this.#game.sgf(this.signal));
    download("study.sgf", games);
    const unread = Object.keys(this.study.faults).length;
    if (unread) notify(`The saved file lacks ${plural(unread, "game")} that could not be read.`);
  }
}
