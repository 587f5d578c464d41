// The list of this browser's games and studies.

import { ask } from "./api.js";
import { byId, html, listener, render } from "./dom.js";
import { addressOf, listGames, listItem, putGame, removeGame, stateOf, titleOf } from "./games.js";
import { notify } from "./notice.js";
import { BLANK, addressOfStudy, listStudies, loadGames, putStudy, removeStudy } from "./studies.js";
import { plural } from "./words.js";

/** @param {number} time */
const when = (time) => new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

/** @param {string} id @param {string} title */
const removeButton = (id, title) => html("button", { "data-value": id, "aria-label": `Remove ${title}` }, "Remove");

/** @param {AbortSignal} signal */
export async function showSaved(signal) {
  let hasLeaderboards = false;
  const show = async () => {
    const games = (await listGames()).map((game) =>
      listItem(addressOf(game), titleOf(game), `${stateOf(game, hasLeaderboards)} · ${when(game.used)}`, removeButton(game.id, titleOf(game))),
    );
    const studies = (await listStudies()).filter(({ origin, isChanged }) => isChanged || origin !== BLANK).map((study) => {
      const notes = [study.count > 1 && plural(study.count, "game"), study.isChanged && "with your changes", when(study.used)];
      return listItem(addressOfStudy(study), study.title, notes.filter(Boolean).join(" · "), removeButton(study.id, study.title));
    });
    render(byId("saved-games"), games);
    render(byId("saved-studies"), studies);
  };
  /** @param {string} title @param {() => Promise<unknown>} putBack */
  const offerUndo = (title, putBack) => {
    notify(`Removed: ${title}.`, { label: "Undo", run: () => putBack().then(show) });
    return show();
  };
  const on = listener(signal);
  on("saved-games", async (id) => {
    const game = (await listGames()).find((game) => game.id === id);
    if (!game) return;
    await removeGame(id);
    await offerUndo(titleOf(game), () => putGame(game));
  });
  on("saved-studies", async (id) => {
    const [study, games] = [(await listStudies()).find((study) => study.id === id), await loadGames(id)];
    if (!study) return;
    await removeStudy(id);
    await offerUndo(study.title, () => putStudy(study, games));
  });
  document.addEventListener("visibilitychange", show, { signal });
  // The list does not wait for a server that is away.
  await show();
  hasLeaderboards = /** @type {import("./api.js").About} */ (await ask("about", signal)).leaderboards;
  await show();
}
