// Building and finding elements. Text only ever goes in as text.

/**
 * @template {Element} E
 * @param {E} element
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @type {(tag: string, attributes?: Record<string, string | number>, ...children: (Node | string)[]) => HTMLElement} */
export const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Record<string, string | number>, ...children: (Node | string)[]) => SVGElement} */
export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {string} id */
export const byId = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/** A button, an input, a select or a text area. @param {string} id */
export const control = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} id */
export const dialog = (id) => /** @type {HTMLDialogElement} */ (byId(id));

/** @param {string} id @param {string} text */
export function setText(id, text) {
  // A screen reader repeats a live region whenever it is written.
  if (byId(id).textContent !== text) byId(id).textContent = text;
}

/** @param {Event} event */
export const isTyping = (event) =>
  event.target instanceof Element && event.target.closest("dialog, textarea, select, input:not([type=checkbox])") !== null;

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} count @param {string} thing */
export const plural = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;

/** As a sentence. A move that begins it keeps its small letter. @param {unknown} error */
export const reason = (error) => `${(error instanceof Error ? error.message : String(error)).replace(/^[a-z](?!\d)/, capital)}.`;

/** @param {string} text Empty to close the notice. */
export function notify(text) {
  setText("notice-text", text);
  byId("notice").hidden = text === "";
}

/** @param {number} milliseconds @param {AbortSignal} signal */
export async function pause(milliseconds, signal) {
  await new Promise((resolve) => setTimeout(resolve, milliseconds));
  signal.throwIfAborted();
}

/** Work of which only the latest matters, and none once its view is left. */
export class Latest {
  #controller = new AbortController();

  /** @param {AbortSignal} view */
  constructor(view) {
    this.view = view;
  }

  /** Cancels what came before. */
  next() {
    this.#controller.abort();
    this.#controller = new AbortController();
    return AbortSignal.any([this.view, this.#controller.signal]);
  }
}

/**
 * Gives a function that listens to an element until the view is left.
 * @param {AbortSignal} signal
 * @returns {(id: string, handler: () => unknown, type?: string) => void}
 */
export function listener(signal) {
  return (id, handler, type = "click") => {
    const handle = (/** @type {Event} */ event) => {
      if (type === "submit") event.preventDefault();
      handler();
    };
    byId(id).addEventListener(type, handle, { signal });
  };
}
