// The message at the foot of the page.

import { byId, setText } from "./dom.js";

/** @typedef {{label: string, run: () => unknown}} Action */

let shown = 0;

/** Gives a function that closes this notice, unless another has replaced it. @param {string} text @param {Action} [action] */
export function notify(text, action) {
  const own = ++shown;
  setText("notice-text", text);
  setText("notice-action", action?.label ?? "");
  byId("notice-action").hidden = !action;
  byId("notice-action").onclick = () => {
    closeNotice();
    action?.run();
  };
  byId("notice").hidden = false;
  return () => void (own === shown && closeNotice());
}

export function closeNotice() {
  byId("notice").hidden = true;
}

byId("notice-close").addEventListener("click", closeNotice);
