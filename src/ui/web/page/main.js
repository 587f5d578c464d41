// Shows the view that the address names. Leaving a view aborts its signal, which ends its requests and so its searches.

import { enterAddress } from "./address.js";
import { showAnalysis } from "./analysis.js";
import { Refusal, ask } from "./api.js";
import { watchControls } from "./controls.js";
import { showDaily } from "./daily.js";
import { byId, isTyping, setText } from "./dom.js";
import { showEditor } from "./editor.js";
import { showMatch } from "./match.js";
import { migrate } from "./migration.js";
import { closeNotice, notify } from "./notice.js";
import { openInAnalysis } from "./opener.js";
import { showPlay } from "./play.js";
import { showSaved } from "./saved.js";
import { FOREVER, Latest } from "./tasks.js";
import { reason } from "./words.js";

/** @type {Map<string, (signal: AbortSignal, parts: string[]) => Promise<void>>} */
const VIEWS = new Map(
  Object.entries({ play: showPlay, daily: showDaily, analysis: showAnalysis, editor: showEditor, saved: showSaved, match: showMatch }),
);

const visits = new Latest(FOREVER);
/** Only the last file that is dropped or pasted is shown, and none once its view is left. */
let offers = new Latest(FOREVER);

/** @param {unknown} error */
const isAborted = (error) => error instanceof DOMException && error.name === "AbortError";

async function route() {
  const { view, parts } = enterAddress();
  const [name, signal] = [VIEWS.has(view) ? view : "play", visits.next()];
  offers = new Latest(signal);
  document.body.dataset.view = name;
  for (const part of document.querySelectorAll("[data-views]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-views")?.split(" ").includes(name));
  }
  for (const part of document.querySelectorAll("[data-until-needed]")) part.toggleAttribute("hidden", true);
  for (const link of document.querySelectorAll("nav a")) {
    link.ariaCurrent = link.getAttribute("href") === `#/${name === "editor" ? "analysis" : name}` ? "page" : null;
  }
  for (const form of document.querySelectorAll("dialog")) form.close();
  setText("status", "Loading…");
  setText("standing", "");
  scrollTo(0, 0);
  try {
    await VIEWS.get(name)?.(signal, parts);
  } catch (error) {
    if (isAborted(error)) return;
    notify(reason(error), { label: "Try again", run: route });
    if (!(error instanceof Refusal)) reportError(error);
  }
}

/** @param {Event} event @param {DataTransfer | null} data */
async function offer(event, data) {
  const text = isTyping(event) ? "" : data?.getData("text");
  const file = data?.files[0] ?? (text ? new Blob([text]) : null);
  if (!file) return;
  event.preventDefault();
  await openInAnalysis(file, offers.next());
}

addEventListener("unhandledrejection", (event) => {
  if (!isAborted(event.reason)) notify(reason(event.reason));
  // Anything else is a bug, and belongs in the console too.
  if (isAborted(event.reason) || event.reason instanceof Refusal) event.preventDefault();
});
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => offer(event, event.dataTransfer));
addEventListener("paste", (event) => offer(event, event.clipboardData));
watchControls();

await migrate().catch((error) => notify(`The page needs the browser's storage. ${reason(error)}`));
addEventListener("hashchange", () => {
  closeNotice();
  route();
});
route();
byId("match-link").hidden = !(/** @type {import("./api.js").About} */ (await ask("about", FOREVER)).match);
