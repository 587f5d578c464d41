// Starting games, and the form for a custom one.

import { visit } from "./address.js";
import { ask } from "./api.js";
import { byId, control, dialog, html, listener, setText } from "./dom.js";
import { reason } from "./words.js";

/** @import {Colour, Setup} from "./api.js" */

/** @type {Record<string, Setup>} */
export const LEVELS = {
  easy: { start: "8", computer: "black", level: "easy" },
  medium: { start: "10", computer: "black", level: "medium" },
  hard: { start: "10", computer: "black", level: "hard" },
};

const HIGHEST_LEVEL = 20;
byId("ladder").append(...Array.from({ length: HIGHEST_LEVEL }, (_, index) => html("option", { value: index + 1 }, `Level ${index + 1}`)));

/** Nothing is stored or replaced before the first move, and Back returns to the last game. @param {Setup} setup */
export function startGame({ daily, start, computer, level }) {
  visit(daily ? "#/daily/new" : `#/play/new/${[start, computer, level].map((part) => encodeURIComponent(part ?? "")).join("/")}`);
}

/** What `startGame` put in the address. @param {string[]} parts @returns {Setup} */
export function setupIn(parts) {
  const [, start, computer, level] = parts;
  return { start, computer: computer || null, level: level || null };
}

/** @param {AbortSignal} view @param {{fen: string, turn: Colour}} [position] */
export function offerSetup(view, position) {
  const form = new AbortController();
  const signal = AbortSignal.any([view, form.signal]);
  const on = listener(signal);
  const showChoices = () => {
    byId("other-start").hidden = control("start").value !== "";
    control("start-text").required = control("start").value === "";
    control("level").disabled = control("computer").value === "";
  };
  const submit = () => {
    const start = control("start").value || control("start-text").value;
    const setup = { start, computer: control("computer").value || null, level: control("level").value };
    const begin = () => {
      dialog("setup").close();
      startGame(setup);
    };
    ask("games", signal, { ...setup, preview: true }).then(begin, (error) => signal.aborted || setText("setup-error", reason(error)));
  };
  if (position) {
    control("start").value = "";
    control("start-text").value = position.fen;
    control("computer").value = position.turn === "white" ? "black" : "white";
  }
  on("setup-form", showChoices, "change");
  on("setup-form", submit, "submit");
  on("setup-cancel", () => dialog("setup").close());
  on("setup", () => form.abort(), "close");
  showChoices();
  setText("setup-error", "");
  dialog("setup").showModal();
}
