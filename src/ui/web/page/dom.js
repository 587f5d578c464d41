// Building, finding and changing elements. Text only ever goes in as text.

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

/** Not `disabled`, which would take the keyboard's focus away. @param {string} id @param {boolean} isEnabled */
export function setEnabled(id, isEnabled) {
  byId(id).ariaDisabled = isEnabled ? null : "true";
}

/**
 * Gives `parent` these children, but changes the elements that it has in place of replacing them. An element that is
 * replaced loses the focus, and a click that has begun on it. Children are matched by `data-key`, or else by place.
 * @param {Node} parent
 * @param {Node[]} children
 */
export function render(parent, children) {
  const keyOf = (/** @type {Node} */ node, /** @type {number} */ place) =>
    `${node.nodeName} ${(node instanceof HTMLElement && node.dataset.key) || `at ${place}`}`;
  const old = new Map([...parent.childNodes].map((child, place) => [keyOf(child, place), child]));
  const wanted = children.map((child, place) => patch(old.get(keyOf(child, place)), child));
  const kept = new Set(wanted);
  for (const child of [...parent.childNodes]) if (!kept.has(child)) child.remove();
  let next = parent.firstChild;
  for (const child of wanted) {
    if (child === next) next = next.nextSibling;
    else parent.insertBefore(child, next);
  }
}

/** @param {Node | undefined} old @param {Node} fresh */
function patch(old, fresh) {
  if (old?.isEqualNode(fresh)) return old;
  if (!(old instanceof Element && fresh instanceof Element)) return fresh;
  for (const name of old.getAttributeNames()) if (!fresh.hasAttribute(name)) old.removeAttribute(name);
  for (const { name, value } of fresh.attributes) old.setAttribute(name, value);
  render(old, [...fresh.childNodes]);
  return old;
}

/** @param {string} name @param {BlobPart[]} games As SGF. */
export function download(name, games) {
  const href = URL.createObjectURL(new Blob(games, { type: "application/x-go-sgf" }));
  html("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/**
 * Gives a function that listens to an element until the view is left. The handler gets the `data-value` of the part of
 * the element that the event came from, which lets `render` change that part freely.
 * @param {AbortSignal} signal
 * @returns {(id: string, handler: (value: string) => unknown, type?: string) => void}
 */
export function listener(signal) {
  return (id, handler, type = "click") => {
    const handle = (/** @type {Event} */ event) => {
      if (type === "submit") event.preventDefault();
      const part = /** @type {Element} */ (event.target).closest("[data-value]");
      handler(part?.getAttribute("data-value") ?? "");
    };
    byId(id).addEventListener(type, handle, { signal });
  };
}
