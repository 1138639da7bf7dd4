// The address holds a view and its state, as `#/odds?side=troll&side=2+owlbear`.

export function readAddress() {
  const [path = "", ...query] = location.hash.replace(/^#\/?/, "").split("?");
  return { path: path || "odds", params: new URLSearchParams(query.join("?")) };
}

/**
 * @param {string} path
 * @param {URLSearchParams | Record<string, string>} params
 */
export function linkTo(path, params) {
  const query = new URLSearchParams(params).toString().replaceAll("%2C", ",");
  return `#/${path}${query && "?"}${query}`;
}

/**
 * Records a view's state without adding to the history. A view that has been left records nothing.
 * @param {string} path
 * @param {URLSearchParams | Record<string, string>} params
 */
export function keepAddress(path, params) {
  if (readAddress().path === path) history.replaceState(null, "", linkTo(path, params));
}
