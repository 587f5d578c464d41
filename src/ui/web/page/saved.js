// The list of this browser's games and studies.

import { ask } from "./api.js";
import { byId, html, listener, render } from "./dom.js";
import { addressOf, listGames, listItem, stateOf, titleOf } from "./games.js";
import { deleteRemoved, setRemoved } from "./storage.js";
import { BLANK, addressOfStudy, listStudies } from "./studies.js";
import { plural } from "./words.js";

/** @typedef {{value: string, href: string, title: string, notes: (string | false)[], used: number}} Row */

/** @param {boolean} areRemoved @param {boolean} hasLeaderboards @returns {Promise<Row[]>} */
async function gameRows(areRemoved, hasLeaderboards) {
  return (await listGames(areRemoved)).map((game) => (
    { value: `games ${game.id}`, href: addressOf(game), title: titleOf(game), notes: [stateOf(game, hasLeaderboards)], used: game.used }
  ));
}

/** @param {boolean} areRemoved @returns {Promise<Row[]>} */
async function studyRows(areRemoved) {
  const studies = (await listStudies(areRemoved)).filter(({ origin, isChanged }) => isChanged || origin !== BLANK);
  return studies.map((study) => {
    const notes = [study.count > 1 && plural(study.count, "game"), study.isChanged && "with your changes"];
    return { value: `studies ${study.id}`, href: addressOfStudy(study), title: study.title, notes, used: study.used };
  });
}

/** @param {string} id @param {Row[]} rows @param {"Remove" | "Restore"} action */
function showRows(id, rows, action) {
  const items = rows.map(({ value, href, title, notes, used }) => {
    const when = new Date(used).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const button = html("button", { "data-value": value, "aria-label": `${action} ${title}` }, action);
    const item = listItem(href, title, [...notes, when].filter(Boolean).join(" · "), button);
    if (action === "Restore") item.querySelector("a")?.removeAttribute("href");
    return item;
  });
  render(byId(id), items);
}

/** @param {AbortSignal} signal */
export async function showSaved(signal) {
  let hasLeaderboards = false;
  const show = async () => {
    showRows("saved-games", await gameRows(false, hasLeaderboards), "Remove");
    showRows("saved-studies", await studyRows(false), "Remove");
    showRows("removed", [...(await gameRows(true, hasLeaderboards)), ...(await studyRows(true))], "Restore");
  };
  /** @param {string} value @param {boolean} isRemoved */
  const move = (value, isRemoved) => {
    const [store, id] = value.split(" ");
    return (store === "games" || store === "studies") && setRemoved(store, id, isRemoved).then(show);
  };
  const on = listener(signal);
  for (const id of ["saved-games", "saved-studies", "removed"]) on(id, (value) => move(value, id !== "removed"));
  on("delete-removed", () => deleteRemoved().then(show));
  document.addEventListener("visibilitychange", show, { signal });
  // Otherwise a browser that is short of room may clear the storage. Firefox asks the user, and here is where that makes sense.
  navigator.storage?.persist();
  // The list does not wait for a server that is away.
  await show();
  hasLeaderboards = /** @type {import("./api.js").About} */ (await ask("about", signal)).leaderboards;
  await show();
}
