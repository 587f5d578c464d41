// The part of the address after `#`, as in `#/match?skip=100`. It holds what a reload and Back must bring back.

/** The address of the view that is shown. */
let shown = "";

/** For whoever is about to show the view that the address names. */
export function enterAddress() {
  shown = location.hash;
  return readAddress();
}

/** A browser reports a new address a moment late. Until then the old view runs on, and must not undo it. @param {string} address */
function replaceAddress(address) {
  if (location.hash !== shown) return;
  history.replaceState(null, "", address);
  shown = location.hash;
}

export function readAddress() {
  // Some programs pass a link on as HTML.
  const [path, query] = location.hash.replaceAll("&amp;", "&").split("?");
  // Unlike decodeURIComponent, this does not fail on an address that is cut short.
  const [, view = "", ...parts] = path.split("/").map((part) => new URLSearchParams(`part=${part}`).get("part") ?? "");
  return { view, parts, query: new URLSearchParams(query) };
}

/** Renames the place without leaving it. The query stays. @param {string} path */
export function setPath(path) {
  const query = String(readAddress().query);
  replaceAddress(query ? `${path}?${query}` : path);
}

/** Likewise for some of the query's values. An empty one is left out. @param {Record<string, string | number>} values */
export function setQuery(values) {
  const { query } = readAddress();
  for (const [name, value] of Object.entries(values)) {
    if (value) query.set(name, String(value));
    else query.delete(name);
  }
  replaceAddress(location.hash.split("?")[0] + (query.size ? `?${query}` : ""));
}

export const clearQuery = () => replaceAddress(location.hash.split("?")[0]);

/** A whole number from the query, or else 0. @param {string} name */
export const countInQuery = (name) => Number(/^\d{1,9}$/.exec(readAddress().query.get(name) ?? "")?.[0] ?? 0);

/** Shows the place afresh even if it is the present one. @param {string} address */
export function visit(address) {
  if (location.hash === address) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = address;
}
