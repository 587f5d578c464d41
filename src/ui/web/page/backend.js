// How requests reach the routes. The static site has another file of this name, which answers them in the browser.

/** What it means when `send` fails. */
export const ABSENCE = "the server does not answer";

/** @param {string} route @param {RequestInit & {signal: AbortSignal}} options */
export const send = (route, options) => fetch(`api/${route}`, options);
