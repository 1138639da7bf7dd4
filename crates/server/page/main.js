// Shows the view that the address names.

import { apiView } from "./api/view.js";
import { buildsView } from "./damage/builds.js";
import { diceView } from "./damage/dice.js";
import { nethackView } from "./damage/nethack.js";
import { fightView } from "./fight/view.js";
import { readAddress } from "./lib/address.js";
import { find, h } from "./lib/dom.js";
import { messageOf } from "./lib/format.js";
import { themeSwitch } from "./lib/theme.js";
import { liveView } from "./live/view.js";
import { oddsView } from "./odds/view.js";

/** @typedef {(params: URLSearchParams, left: AbortSignal) => Promise<Node>} View */

/** @type {Map<string, [title: string, view: View]>} */
const VIEWS = new Map([
  ["odds", ["Odds", oddsView]],
  ["fight", ["A fight", fightView]],
  ["live", ["Live", liveView]],
  ["damage", ["Damage", buildsView]],
  ["damage/dice", ["Dice", diceView]],
  ["damage/nethack", ["NetHack", nethackView]],
  ["api", ["API", apiView]],
]);

const main = find("main");
let visit = new AbortController();

/**
 * @param {string} title
 * @param {string} cause
 */
function failure(title, cause) {
  return h(
    "div",
    { class: "card empty" },
    h("h1", {}, title),
    h("p", { class: "error", role: "alert" }, cause),
  );
}

async function show() {
  visit.abort();
  const { signal } = (visit = new AbortController());
  const { path, params } = readAddress();
  const [title, view] = VIEWS.get(path) ?? [
    "Not found",
    async () => failure("Not found", `There is no view called ${path}.`),
  ];

  document.title = `${title} · Highlander`;
  for (const link of document.querySelectorAll(".masthead nav a")) {
    link.ariaCurrent = link.getAttribute("href") === `#/${path.split("/")[0]}` ? "page" : null;
  }
  const content = await view(params, signal).catch((error) => failure(title, messageOf(error)));
  if (!signal.aborted) main.replaceChildren(content);
}

addEventListener("hashchange", async () => {
  await show();
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
});
themeSwitch(find("#theme"));
await show();
