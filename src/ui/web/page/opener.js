// Making a study of a file, of pasted text, of a link or of one of the backend's games.

import { visit } from "./address.js";
import { Refusal, ask, askForFile } from "./api.js";
import { control, dialog, listener, setText } from "./dom.js";
import { ownId } from "./games.js";
import { notify } from "./notice.js";
import { readLink } from "./share.js";
import { BLANK, LAST_STUDY, addressOfStudy, listStudies, newId, putStudy } from "./studies.js";
import { plural, reason } from "./words.js";

/**
 * @import {Claim, Study} from "./studies.js"
 * @typedef {{sgf: string, title: string, plies: number, warning: string | null} | {error: string}} ReadGame
 */

const MAX_FILE_BYTES = 4 << 20;
/** The longest game takes less. */
const MAX_LINK_BYTES = 10_000;

/**
 * A study that was made of the same text before is used again. If it has been changed since, a file gets a new one,
 * since whoever opens a file expects what is in it.
 * @param {Blob} file
 * @param {AbortSignal} signal
 * @param {{source?: string, claim?: Claim}} [details] `source` is for anything but a file.
 */
async function makeStudy(file, signal, { source, claim } = {}) {
  // The server refuses it too, but a browser that is still sending does not hear why.
  if (file.size > MAX_FILE_BYTES) throw new Refusal(413, "that is larger than the limit of 4 MB");
  /** @type {{games: ReadGame[], checksum: number}} */
  const { games, checksum } = await ask("records", signal, file);
  const origin = source === BLANK ? BLANK : `${source ?? "file"} ${file.size} ${checksum}`;
  const known = (await listStudies()).find((study) => study.origin === origin && (source || !study.isChanged));
  if (known) return known;
  const readable = games.flatMap((game, index) => ("sgf" in game ? [{ ...game, number: index + 1 }] : []));
  const faults = Object.fromEntries(games.flatMap((game, index) => ("error" in game ? [[index + 1, game.error]] : [])));
  const [{ number, title, plies }] = readable;
  const name = file instanceof File ? file.name : plies ? `${title}, ${plural(plies, "move")}` : "A position";
  /** @type {Study} */
  const study = { id: newId(), title: name, count: games.length, number, faults, origin, isChanged: false, used: Date.now(), claim };
  await putStudy(study, readable.map(({ number, sgf, warning }) => ({ number, sgf, warning })));
  return study;
}

/** From any view, which is left only if the file has a game. @param {Blob} file @param {AbortSignal} signal */
export async function openInAnalysis(file, signal) {
  const link = /^\s*\S*(#\/analysis\/shared\?\S+)\s*$/.exec(await file.slice(0, MAX_LINK_BYTES).text())?.[1];
  visit(link ?? addressOfStudy(await makeStudy(file, signal)));
  dialog("opener").close();
}

/** The study that the address names. @param {AbortSignal} signal @param {string[]} parts */
export async function findStudy(signal, parts) {
  const [kind, name = ""] = parts;
  if (kind === "shared") {
    const { record, claim, isCut } = readLink();
    if (isCut) notify("This link is cut short, so the game's last moves are missing.");
    return makeStudy(new Blob([record]), signal, { source: `link ${claim?.engine ?? ""}`, claim });
  }
  const source = kind === "games" ? `games/${(await ownId(name)) ?? name}` : parts.join("/");
  if (/^(games|entries|match\/games)\/\w+$/.test(source)) return makeStudy(await askForFile(`${source}/sgf`, signal), signal, { source: kind });
  const named = [...(await listStudies()), ...(await listStudies(true))].find(({ id }) => id === name);
  if (!named) throw new Refusal(404, "this browser has no such study");
  return named;
}

/** This tab's last, or else the browser's, or else the usual start. @param {AbortSignal} signal */
export async function lastStudy(signal) {
  const studies = await listStudies();
  const last = studies.find(({ id }) => id === sessionStorage.getItem(LAST_STUDY)) ?? studies.at(0);
  if (last) return last;
  /** @type {import("./api.js").Position} */
  const start = await ask("position", signal, { position: "10" });
  return makeStudy(new Blob([start.fen]), signal, { source: BLANK });
}

/** @param {AbortSignal} signal */
export function offerOpener(signal) {
  const on = listener(signal);
  const open = (/** @type {Blob | undefined} */ file) =>
    file && openInAnalysis(file, signal).catch((error) => setText("opener-error", reason(error)));
  on("open", () => {
    control("file").value = "";
    setText("opener-error", "");
    dialog("opener").showModal();
  });
  on("opener-cancel", () => dialog("opener").close());
  on("file", () => open(control("file").files?.[0]), "change");
  on("opener-form", () => open(new Blob([control("pasted").value])), "submit");
}
