// The address holds a view and its state, as `#/odds?side=troll&side=2+owlbear`. A link marked `data-view` leads
// back to that view as it was left, and one marked `data-section` to the last view of several, such as Damage's.

import { kept } from "./memory.js";

/** @typedef {URLSearchParams | Record<string, string> | string} Params A string is a query, already escaped. */
/** @typedef {(params: URLSearchParams, left: AbortSignal) => Promise<Node>} View `left` aborts when it is left. */

/** @param {string} [link] */
export function readAddress(link = location.hash) {
  const [path = "", ...query] = link.replace(/^#\/?/, "").split("?");
  return { path: path.replace(/\/$/, "") || "odds", params: new URLSearchParams(query.join("?")) };
}

/**
 * @param {string} path
 * @param {Params} params
 */
export function linkTo(path, params) {
  const query =
    typeof params === "string" ? params : new URLSearchParams(params).toString().replaceAll("%2C", ",");
  return `#/${path}${query && "?"}${query}`;
}

/** @param {string} path */
export function sectionOf(path) {
  return path.replace(/\/.*/, "");
}

/**
 * @param {"view" | "section"} kind
 * @param {string} name
 */
function lastLink(kind, name) {
  return kept(`${kind} ${name}`, `#/${name}`);
}

/**
 * The state in which a view was left.
 * @param {string} path
 */
export function lastParams(path) {
  return readAddress(lastLink("view", path).get()).params;
}

/** Points each marked link at the state that was last kept. */
export function refreshLinks() {
  for (const kind of /** @type {const} */ (["view", "section"])) {
    for (const link of document.querySelectorAll(`a[data-${kind}]`))
      link.setAttribute("href", lastLink(kind, link.getAttribute(`data-${kind}`) ?? "").get());
  }
}

/**
 * Records a view's state without adding to the history. A view that has been left records nothing.
 * @param {string} path
 * @param {Params} params
 */
export function keepAddress(path, params) {
  if (readAddress().path !== path) return;
  const link = linkTo(path, params);
  lastLink("view", path).set(link);
  lastLink("section", sectionOf(path)).set(link);
  refreshLinks();
  try {
    history.replaceState(null, "", link);
  } catch {
    // Browsers ration this, and a key that is held down can use up the ration. The links have the state.
  }
}

/** The whole address of what is on show. */
export function shareableLink() {
  return new URL(lastLink("view", readAddress().path).get(), location.href).href;
}

/**
 * Shows `link` afresh, even if it is the address already.
 * @param {string} link
 */
export function goTo(link) {
  if (link === location.hash) dispatchEvent(new HashChangeEvent("hashchange"));
  else location.hash = link;
}
