// A fight: from a replay id, from one run of a scenario, or drawn at random.

/** @import { Fight } from "../lib/replies.js" */

import { keepAddress, linkTo } from "../lib/address.js";
import { h } from "../lib/dom.js";
import { copyButton, heading, notes, unmodelledNotes } from "../lib/figures.js";
import { blame, field, input, numberOr, select } from "../lib/form.js";
import { counted } from "../lib/format.js";
import { ask } from "../lib/http.js";
import { fromParams, toBody, toParams } from "../odds/scenario.js";
import { player } from "./player.js";

const USUAL_CROWD = "4";
const CROWDS = Array.from({ length: 19 }, (_, more) => String(2 + more));

/**
 * @param {URLSearchParams} params
 * @param {AbortSignal} signal
 * @returns {Promise<Fight>}
 */
async function load(params, signal) {
  const id = params.get("replay");
  if (id) return ask(`replay/${encodeURIComponent(id)}`, { signal });
  if (params.has("side")) {
    return ask("fight", {
      body: { ...toBody(fromParams(params)), index: numberOr(params.get("index") ?? "0") },
      signal,
    });
  }
  /** @type {Fight} */
  const fight = await ask(`combat/${encodeURIComponent(params.get("monsters") ?? USUAL_CROWD)}`, { signal });
  if (fight.id) keepAddress("fight", { replay: fight.id });
  return fight;
}

/**
 * The ways to another fight.
 * @param {string} crowd
 * @param {string} id
 */
function others(crowd, id) {
  /** @param {() => Record<string, string>} params */
  const going = (params) => (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    location.hash = linkTo("fight", params());
  };
  const monsters = select(CROWDS, crowd, () => {});
  const replay = input(id, () => {}, { name: "replay", size: 16, required: true });
  // A whole link is as good as the id at its end.
  const typedId = () => replay.value.trim().split(/[/=]/).at(-1) ?? "";
  return {
    random: h(
      "form",
      { class: "row inline", onsubmit: going(() => ({ monsters: monsters.value })) },
      field("Monsters", monsters),
      h("button", {}, "Random fight"),
    ),
    replay: h(
      "form",
      { class: "row inline", onsubmit: going(() => ({ replay: typedId() })) },
      field("Replay id", replay),
      h("button", {}, "Replay"),
    ),
  };
}

/** @param {Fight} fight */
function billing({ combatants, edition }) {
  const sides = new Set(combatants.map(({ side }) => side)).size;
  const shape =
    sides === 2 ? "on two sides" : sides === combatants.length ? "in a free-for-all" : `on ${sides} sides`;
  return `${counted(combatants.length, "creature")} ${shape}, by the ${edition} rules. `;
}

/** @type {import("../main.js").View} */
export async function fightView(params, left) {
  /** @type {Fight} */
  let fight;
  try {
    fight = await load(params, left);
  } catch (error) {
    const { random, replay } = others(USUAL_CROWD, params.get("replay") ?? "");
    const form = h("div", { class: "card stack" }, replay, random);
    blame(form, error);
    return h(
      "div",
      {},
      h("div", { class: "titlebar" }, heading("A fight", "This one cannot be shown.")),
      form,
    );
  }

  const isRun = params.has("side");
  const { random, replay } = others(isRun ? USUAL_CROWD : String(fight.combatants.length), fight.id ?? "");
  const back = isRun && h("a", { href: linkTo("odds", toParams(fromParams(params))) }, "Back to its odds");
  return h(
    "div",
    {},
    h(
      "div",
      { class: "row titlebar" },
      heading("A fight", [billing(fight), back]),
      h(
        "div",
        { class: "row" },
        random,
        copyButton("Copy link", () => location.href),
      ),
    ),
    h(
      "div",
      { class: "stack" },
      notes(
        "Fought during a drill, with this fault switched on",
        fight.fault ? [fight.fault] : [],
        "warning",
      ),
      unmodelledNotes(fight.unmodelled),
      player(fight, left),
      h(
        "div",
        { class: "row" },
        replay,
        h("small", { class: "push keys" }, "← → step · Page Up and Page Down move a round · Home and End"),
      ),
    ),
  );
}
