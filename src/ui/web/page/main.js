// Shows the view that the address names. Leaving a view aborts its signal, which ends its requests and so its searches.

import { Refusal, ask } from "./api.js";
import { showDaily } from "./daily.js";
import { Latest, byId, isTyping, notify, reason, setText } from "./dom.js";
import { showEditor } from "./editor.js";
import { showMatch } from "./match.js";
import { openInAnalysis, showAnalysis } from "./opener.js";
import { showPlay } from "./play.js";

/** @type {Map<string, (signal: AbortSignal, rest: string) => Promise<void>>} */
const VIEWS = new Map(Object.entries({ play: showPlay, daily: showDaily, analysis: showAnalysis, editor: showEditor, match: showMatch }));

const forever = new AbortController().signal;
const visits = new Latest(forever);

function route() {
  const [, named, ...rest] = location.hash.split("/");
  const [name, signal] = [VIEWS.has(named) ? named : "play", visits.next()];
  for (const part of document.querySelectorAll("[data-views]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-views")?.split(" ").includes(name));
  }
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === `#/${name === "editor" ? "analysis" : name}` ? "page" : null;
  }
  for (const form of document.querySelectorAll("dialog")) form.close();
  byId("result").hidden = byId("entry").hidden = true;
  byId("result").classList.toggle("game", name !== "analysis");
  setText("status", "");
  notify("");
  scrollTo(0, 0);
  VIEWS.get(name)?.(signal, rest.join("/"));
}

addEventListener("unhandledrejection", (event) => {
  const isAborted = event.reason?.name === "AbortError";
  if (!isAborted) notify(reason(event.reason));
  // Anything else is a bug, and belongs in the console too.
  if (isAborted || event.reason instanceof Refusal) event.preventDefault();
});
addEventListener("hashchange", route);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => offer(event, event.dataTransfer));
addEventListener("paste", (event) => offer(event, event.clipboardData));
byId("notice-close").addEventListener("click", () => notify(""));

/** @param {Event} event @param {DataTransfer | null} data */
function offer(event, data) {
  const text = isTyping(event) ? "" : data?.getData("text");
  // A stray paste of mere words should not take a player away from the game.
  const file = data?.files[0] ?? (text && (/[\d/]|\(;/.test(text) || location.hash === "#/analysis") ? new Blob([text]) : null);
  if (!file) return;
  event.preventDefault();
  openInAnalysis(file);
}

route();
/** @type {import("./api.js").About} */
const about = await ask("about", forever);
byId("match-link").hidden = !about.match;
