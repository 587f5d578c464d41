// Waiting, and cancelling work that is no longer wanted.

/** For work that goes on when its view is left. */
export const FOREVER = new AbortController().signal;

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
