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
  const transaction = (await (opened ??= open())).transaction(names, mode);
  const stored = new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(new Error(`the browser could not store that: ${transaction.error?.message || "it has no room"}`));
  });
  const [result] = await Promise.all([work(...names.map((name) => transaction.objectStore(name))), stored]);
  return result;
}

/** The last used first. @template {{used: number}} T @param {"games" | "studies"} name @returns {Promise<T[]>} */
export async function latestOf(name) {
  /** @type {T[]} */
  const all = await transact([name], "readonly", (store) => outcome(store.getAll()));
  return all.sort((first, second) => second.used - first.used);
}
