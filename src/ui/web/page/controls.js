// Rules that hold for every button and link.

import { byId } from "./dom.js";

/** @param {MouseEvent} event */
function filterClick(event) {
  const target = event.target instanceof Element && event.target.closest("button, a");
  if (!target) return;
  // The second click of a double click would repeat the first, or press whatever the first has put in its place.
  const isAccident = event.detail > 1 && !target.closest("[data-repeats]");
  if (!isAccident && !target.ariaDisabled) return;
  event.preventDefault();
  event.stopPropagation();
}

/** @type {Element | null} */
let keyboardFocus = null;

/** When the control that has the keyboard's focus is hidden or removed, the focus goes to the board or to the view. */
function rescueFocus() {
  if (!keyboardFocus || keyboardFocus.checkVisibility()) return;
  const isLost = [keyboardFocus, document.body].some((element) => element === document.activeElement);
  // In analysis the arrow keys step through the game, which they would not from a square.
  const square = document.body.dataset.view !== "analysis" && byId("board").querySelector('[tabindex="0"]');
  keyboardFocus = null;
  if (isLost) (square instanceof HTMLElement && square.checkVisibility() ? square : byId("view")).focus({ preventScroll: true });
}

export function watchControls() {
  addEventListener("click", filterClick, { capture: true });
  addEventListener("pointerdown", () => (keyboardFocus = null));
  addEventListener("focusin", ({ target }) => (keyboardFocus = target instanceof Element && target.matches(":focus-visible") ? target : null));
  new MutationObserver(rescueFocus).observe(document.body, { subtree: true, childList: true, attributeFilter: ["hidden"] });
}
