// Shows the view that the address names.

/** @import { View } from "./lib/address.js" */
/** @import { Child } from "./lib/dom.js" */

import { apiView } from "./api/view.js";
import { buildsView } from "./damage/builds.js";
import { diceView } from "./damage/dice.js";
import { nethackView } from "./damage/nethack.js";
import { fightView } from "./fight/view.js";
import { goTo, readAddress, refreshLinks, sectionOf } from "./lib/address.js";
import { button, find, h } from "./lib/dom.js";
import { turns } from "./lib/following.js";
import { messageOf, prose } from "./lib/format.js";
import { themeSwitch } from "./lib/theme.js";
import { withdrawOffers } from "./lib/undo.js";
import { liveView } from "./live/view.js";
import { oddsView } from "./odds/view.js";
import { partyView } from "./party/view.js";
import { dayView } from "./plan/day.js";
import { encounterView } from "./plan/encounter.js";
import { whatIfView } from "./plan/what-if.js";

/** @type {Map<string, [title: string, view: View]>} */
const VIEWS = new Map([
  ["odds", ["Odds", oddsView]],
  ["plan", ["A day", dayView]],
  ["plan/encounter", ["Find an encounter", encounterView]],
  ["plan/what-if", ["What if", whatIfView]],
  ["party", ["My party", partyView]],
  ["fight", ["A fight", fightView]],
  ["live", ["Live", liveView]],
  ["damage", ["Damage", buildsView]],
  ["damage/dice", ["Dice", diceView]],
  ["damage/nethack", ["NetHack", nethackView]],
  ["api", ["API", apiView]],
]);

/** The view that was left stays on show this many milliseconds at most. Its controls no longer work. */
const LINGER = 400;

const main = find("main");
const nextVisit = turns(new AbortController().signal);

/**
 * Stands in for a view.
 * @param {string} title
 * @param {Child[]} content
 */
function notice(title, ...content) {
  return h("div", { class: "card empty" }, h("h1", {}, title), ...content);
}

/** @param {unknown} error */
function cause(error) {
  return h("p", { class: "error", role: "alert" }, prose(messageOf(error)));
}

/** @param {boolean} isFirst The first view leaves the focus and the scroll to the browser. */
async function show(isFirst) {
  const left = nextVisit();
  const { path, params } = readAddress();
  const [title, view] = VIEWS.get(path) ?? [
    "Not found",
    async () => notice("Not found", cause(`There is no view called ${path}.`)),
  ];
  const present = (/** @type {Node} */ content) => left.aborted || main.replaceChildren(content);
  const afresh = params.size > 0 && h("a", { class: "button", href: `#/${path}` }, "Start afresh");
  const failure = (/** @type {unknown} */ error) =>
    notice(
      title,
      cause(error),
      h(
        "div",
        { class: "row" },
        button("Try again", () => goTo(location.hash)),
        afresh,
      ),
    );

  document.title = `${title} · Highlander`;
  for (const link of document.querySelectorAll(".masthead nav a"))
    link.ariaCurrent = link.getAttribute("data-section") === sectionOf(path) ? "page" : null;
  withdrawOffers();
  main.ariaBusy = "true";
  const waiting = setTimeout(() => present(notice(title, h("p", {}, "Waiting for the server…"))), LINGER);
  const content = await view(params, left).catch(failure);
  clearTimeout(waiting);
  if (left.aborted) return;
  present(content);
  main.ariaBusy = "false";
  refreshLinks();
  if (isFirst) return;
  main.focus({ preventScroll: true });
  scrollTo(0, 0);
}

addEventListener("hashchange", () => show(false));
themeSwitch(find("#theme"));
refreshLinks();
await show(true);
