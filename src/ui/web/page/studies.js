// The studies that this browser keeps. A study has one game or many, each stored by itself.

import { gamesOf, listItems, outcome, transact } from "./storage.js";

/**
 * @typedef {{date: string, engine: string, moves: string[]}} Claim What a link says was played in a Daily game.
 *
 * @typedef {object} Study
 * @property {string} id
 * @property {string} title
 * @property {number} count Of its games.
 * @property {number} number The game that was last open, from 1.
 * @property {Record<number, string>} faults Why a game could not be read, by its number.
 * @property {string} origin What it was opened from, so that opening that again makes no second study.
 * @property {boolean} isChanged
 * @property {number} used
 * @property {Claim} [claim]
 *
 * @typedef {{sgf: string, node: number, comments: Record<number, string>}} State `comments` overrule those in the SGF.
 *
 * @typedef {object} History
 * @property {State[]} earlier For Undo.
 * @property {State[]} later For Redo.
 * @property {Record<string, import("./api.js").Verdict>} verdicts By the position before the move, and the move.
 * @property {string | null} warning
 *
 * @typedef {State & History & {study: string, number: number, revision: number, writer: string}} StoredGame
 */

/** The key under which a tab remembers its study. */
export const LAST_STUDY = "last-study";
/** The origin of the study that a first visit gets. */
export const BLANK = "blank";

const STORES = /** @type {["studies", "study-games"]} */ (["studies", "study-games"]);

export const newId = () => [...crypto.getRandomValues(new Uint8Array(6))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

/** @param {{id: string}} study */
export const addressOfStudy = ({ id }) => `#/analysis/studies/${id}`;

/** @returns {Promise<Study[]>} */
export const listStudies = (areRemoved = false) => listItems("studies", areRemoved);

/** @param {string} id @returns {Promise<StoredGame[]>} */
export const loadGames = (id) => transact(["study-games"], "readonly", (games) => outcome(games.getAll(gamesOf(id))));

/** @param {string} id @param {number} number @returns {Promise<StoredGame | undefined>} */
export const loadGame = (id, number) => transact(["study-games"], "readonly", (games) => outcome(games.get([id, number])));

/** @param {Study} study @param {(Partial<StoredGame> & {number: number, sgf: string})[]} contents */
export function putStudy(study, contents) {
  const fresh = { node: 0, comments: {}, earlier: [], later: [], verdicts: {}, warning: null, revision: 0, writer: "" };
  return transact(STORES, "readwrite", async (studies, games) => {
    studies.put(study);
    for (const game of contents) games.put({ ...fresh, ...game, study: study.id });
  });
}

/**
 * Stores a game, unless another tab has changed or deleted it since it was loaded. If this tab has a change too, `study`
 * then becomes a copy with a new id, so that neither is lost.
 * @param {Study} study
 * @param {StoredGame} game With the revision that was loaded, and this tab's name for itself as the writer.
 * @param {boolean} isChange It is not if only the current node or the verdicts differ.
 */
export function saveGame(study, game, isChange) {
  return transact(STORES, "readwrite", async (studies, games) => {
    // The first request waits for earlier saves, one of which may change the id.
    await outcome(studies.count());
    /** @type {[Study | undefined, StoredGame | undefined]} */
    const [listed, stored] = await Promise.all([outcome(studies.get(study.id)), outcome(games.get([study.id, game.number]))]);
    const isOwn = stored !== undefined && (stored.writer === game.writer || stored.revision === game.revision);
    if (!isOwn && !isChange) return;
    if (!isOwn) {
      /** @type {StoredGame[]} */
      const others = await outcome(games.getAll(gamesOf(study.id)));
      Object.assign(study, { id: newId(), title: `${study.title} (copy)`, origin: "" });
      for (const other of others) games.put({ ...other, study: study.id });
    }
    const { revision, writer } = isChange || !stored ? { revision: (stored?.revision ?? 0) + 1, writer: game.writer } : stored;
    games.put({ ...game, study: study.id, revision, writer, verdicts: { ...stored?.verdicts, ...game.verdicts } });
    studies.put(Object.assign(study, { number: game.number, isRemoved: false, isChanged: isChange || listed?.isChanged, used: Date.now() }));
  });
}
