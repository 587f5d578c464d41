// Takes over what Otrera 0.1.0 kept in the browser: the last game of each view, and a study for each tab.

import { Refusal, ask } from "./api.js";
import { rememberGame } from "./games.js";
import { LAST_STUDY, newId, putStudy } from "./studies.js";
import { FOREVER } from "./tasks.js";

/** @typedef {{sgf: string, node: number, draft?: {node: number, text: string}}} OldState */

/** Nothing is removed until it is stored in its new place. */
export async function migrate() {
  const [shared, own] = [localStorage.getItem("study"), sessionStorage.getItem("study")];
  for (const text of new Set([shared, own])) if (text) await adoptStudy(JSON.parse(text));
  for (const storage of [localStorage, sessionStorage]) storage.removeItem("study");
  for (const view of ["play", "daily"]) {
    const id = localStorage.getItem(view);
    if (id) await adoptGame(view, id);
  }
}

/** The states before the last stay within the reach of Undo. @param {OldState[]} states */
async function adoptStudy(states) {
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
    await rememberGame(await ask(`games/${encodeURIComponent(id)}`, FOREVER));
    localStorage.removeItem(view);
  } catch (error) {
    // The server may be running with another folder of data today.
    if (!(error instanceof Refusal && error.status === 404)) throw error;
  }
}
