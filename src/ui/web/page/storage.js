// The browser's database, through promises. docs/web.md describes its stores.

const FORMAT = 1;
const KEYS = { games: "id", "game-rows": "id", studies: "id", "study-games": ["study", "number"] };

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
export const outcome = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });

/** @type {Promise<IDBDatabase> | null} */
let opened = null;

async function open() {
  const request = indexedDB.open("otrera", FORMAT);
  request.onupgradeneeded = () => {
    for (const [name, keyPath] of Object.entries(KEYS)) request.result.createObjectStore(name, { keyPath });
  };
  const database = await outcome(request);
  database.onclose = () => (opened = null);
  // A later version of the page, in another tab, must not have to wait for this one.
  database.onversionchange = () => {
    database.close();
    opened = null;
  };
  return database;
}

/**
 * Gives the result of `work` once all that it did is stored. It may wait only for requests to its stores.
 * @template T
 * @param {(keyof typeof KEYS)[]} names
 * @param {IDBTransactionMode} mode
 * @param {(...stores: IDBObjectStore[]) => Promise<T>} work
 */
export async function transact(names, mode, work) {
  opened ??= open();
  opened.catch(() => (opened = null));
  const transaction = (await opened).transaction(names, mode);
  const stored = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(new Error(`the browser could not store that: ${transaction.error?.message || "it has no room"}`));
  });
  const [result] = await Promise.all([work(...names.map((name) => transaction.objectStore(name))), stored]);
  return result;
}

/** @typedef {{id: string, used: number, isRemoved?: boolean}} Item A game or a study. One that is removed can be restored. */

/** The last used first. @template {Item} T @param {"games" | "studies"} name @returns {Promise<T[]>} */
export async function listItems(name, areRemoved = false) {
  /** @type {T[]} */
  const all = await transact([name], "readonly", (store) => outcome(store.getAll()));
  return all.filter((item) => Boolean(item.isRemoved) === areRemoved).sort((first, second) => second.used - first.used);
}

/** @param {"games" | "studies"} name @param {string} id @param {boolean} isRemoved */
export function setRemoved(name, id, isRemoved) {
  return transact([name], "readwrite", async (store) => {
    const item = await outcome(store.get(id));
    if (item) store.put({ ...item, isRemoved });
  });
}

/** The keys of a study's games. @param {string} id */
export const gamesOf = (id) => IDBKeyRange.bound([id, 0], [id, Infinity]);

/** Deletes what is removed, for good. */
export function deleteRemoved() {
  return transact(["games", "game-rows", "studies", "study-games"], "readwrite", async (games, rows, studies, studyGames) => {
    const removed = async (/** @type {IDBObjectStore} */ store) => (await outcome(store.getAll())).filter((item) => item.isRemoved);
    for (const { id } of await removed(games)) for (const store of [games, rows]) store.delete(id);
    for (const { id } of await removed(studies)) {
      studies.delete(id);
      studyGames.delete(gamesOf(id));
    }
  });
}
