// Where the browser keeps a study, with what Undo can go back to.

import { notify } from "./dom.js";

/**
 * @typedef {{node: number, text: string}} Draft A comment that the server has not yet put into the SGF.
 * @typedef {{sgf: string, node: number, draft?: Draft}} Bookmark
 */

/** Browsers store about five million characters for a site. */
const UNDO_CHARACTERS = 1_000_000;

/** Each tab has its own, and a new tab begins with the last that was changed. @type {Bookmark[]} */
const states = JSON.parse(sessionStorage.getItem("study") ?? localStorage.getItem("study") ?? "[]");

export const lastStudy = () => states.at(-1);

export const canUndo = () => states.length > 1;

/** @param {Bookmark} bookmark */
export function keep(bookmark) {
  const last = lastStudy();
  if (last?.sgf === bookmark.sgf) states.pop();
  states.push(bookmark);
  let characters = states.slice(0, -1).reduce((sum, { sgf }) => sum + sgf.length, 0);
  while (characters > UNDO_CHARACTERS && states.length > 2) characters -= states.shift()?.sgf.length ?? 0;
  try {
    sessionStorage.setItem("study", JSON.stringify(states));
    if (last?.sgf !== bookmark.sgf || bookmark.draft) localStorage.setItem("study", JSON.stringify(states));
  } catch {
    notify("This study is too large for the browser to keep. Save it before you leave.");
  }
}

/** Forgets the present state, and gives the one before. */
export function stepBack() {
  if (canUndo()) states.pop();
  // Or else the comment that is being undone would be put back.
  delete lastStudy()?.draft;
  return lastStudy();
}
