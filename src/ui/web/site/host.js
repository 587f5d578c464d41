// What `worker.rs` asks of the browser.

import { outcome, transact } from "./storage.js";

let date = "";

/** The page and the engine go by one clock. @param {string} today */
export function setToday(today) {
  date = today;
}

export const today = () => date;

/** @param {string} text */
export const sendChunk = (text) => postMessage({ status: 200, text });

/** Rust can read only text. @param {Error} error @returns {never} */
function inWords(error) {
  throw error.message;
}

/** @param {string} id @returns {Promise<string | undefined>} */
export const loadGame = (id) =>
  transact(["game-rows"], "readonly", async (rows) => JSON.stringify(await outcome(rows.get(id)))).catch(inWords);

/** @param {string} text @param {string | undefined} expected The moves of the row that it replaces. */
export function storeGame(text, expected) {
  const row = JSON.parse(text);
  return transact(["game-rows"], "readwrite", async (rows) => {
    const isExpected = (await outcome(rows.get(row.id)))?.moves === expected;
    if (isExpected) rows.put(row);
    return isExpected;
  }).catch(inWords);
}
