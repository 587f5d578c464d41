// Takes over what Otrera 0.1.0 kept in the browser: the last game of each view, and a study for each tab.

import { Refusal, ask } from "./api.js";
import { rememberGame } from "./games.js";
import { notify } from "./notice.js";
import { LAST_STUDY, newId, putStudy } from "./studies.js";
import { FOREVER } from "./tasks.js";
import { reason } from "./words.js";

/** @typedef {{sgf: string, node: number, draft?: {node: number, text: string}}} OldState */

/** Nothing is removed until it is stored in its new place. Another page on this host may use the same keys for other things. */
export async function migrate() {
  const complain = (/** @type {unknown} */ error) => notify(`What an earlier version stored could not be opened. ${reason(error)}`);
  const storages = [localStorage, sessionStorage];
  for (const text of new Set(storages.map((storage) => storage.getItem("study") ?? ""))) {
    const forget = () => storages.forEach((storage) => storage.getItem("study") === text && storage.removeItem("study"));
    if (text.startsWith('[{"sgf":')) await adoptStudy(text).then(forget, complain);
  }
  for (const view of ["play", "daily"]) {
    const id = localStorage.getItem(view) ?? "";
    if (/^[0-9a-f]{32}$/.test(id)) await adoptGame(view, id).catch(complain);
  }
}

/** The states before the last stay within the reach of Undo. @param {string} text */
async function adoptStudy(text) {
  /** @type {OldState[]} */
  const states = JSON.parse(text);
  const earlier = states.map(({ sgf, node, draft }) => ({ sgf, node: draft?.node ?? node, comments: draft ? { [draft.node]: draft.text } : {} }));
  const [last, id] = [earlier.pop(), newId()];
  if (!last) return;
  const study = { id, title: "From an earlier version", count: 1, number: 1, faults: {}, origin: "", isChanged: true, used: Date.now() };
  await putStudy(study, [{ ...last, earlier, number: 1 }]);
  sessionStorage.setItem(LAST_STUDY, id);
}

/** @param {string} view @param {string} id */
async function adoptGame(view, id) {
  try {
    await rememberGame(await ask(`games/${id}`, FOREVER));
    localStorage.removeItem(view);
  } catch (error) {
    // The server may be running with another folder of data today.
    if (!(error instanceof Refusal && error.status === 404)) throw error;
  }
}
