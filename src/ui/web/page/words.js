// Small pieces of English.

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} count @param {string} thing */
export const plural = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;

/** As a sentence. A move that begins it keeps its small letter. @param {unknown} error */
export function reason(error) {
  const text = error instanceof Error ? error.message : String(error);
  return `${text.replace(/^[a-z](?!\d)/, capital).replace(/\.$/, "")}.`;
}

/** @param {string} level */
export const levelName = (level) => (level === "max" ? "at full strength" : level.replace(/^\d/, "level $&"));
