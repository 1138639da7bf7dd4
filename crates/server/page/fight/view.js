// A fight: from a replay id, from one run of a scenario, or drawn at random.

/** @import { Fight } from "../lib/replies.js" */

import { goTo, keepAddress, linkTo } from "../lib/address.js";
import { blame } from "../lib/blame.js";
import { h } from "../lib/dom.js";
import { copyLinkButton, groundNotes, heading, notes, rulingNotes, shortfallNotes } from "../lib/figures.js";
import { field, input, select } from "../lib/form.js";
import { counted } from "../lib/format.js";
import { ask, query, Refusal } from "../lib/http.js";
import { numberOr } from "../lib/json.js";
import { FIRST_GROUND, GROUNDS, PIT, whereabouts } from "../map/grounds.js";
import { pictureOf } from "../map/pictures.js";
import { fromParams, toBody, toParams } from "../odds/scenario.js";
import { fightsOfDay } from "../plan/day-request.js";
import { linkToFight, replayIdIn } from "./links.js";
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
  if (id) return ask(`replay/${encodeURIComponent(replayIdIn(id))}`, { signal });
  if (params.has("side")) {
    const [scenario, index, leg] = [
      fromParams(params),
      numberOr(params.get("index") ?? "0"),
      params.get("leg"),
    ];
    if (leg === null) return ask("fight", { body: { ...toBody(scenario), index }, signal });
    const fights = await fightsOfDay(scenario, params.get("hold_back"), index, signal);
    const fight = fights[Number(leg) - 1];
    if (!fight) throw new Error(`That day has no fight ${leg}: it ended with fight ${fights.length}.`);
    return fight;
  }
  const ground = params.get("ground") ?? (params.has("monsters") ? PIT : FIRST_GROUND);
  return ask(`combat/${encodeURIComponent(params.get("monsters") ?? USUAL_CROWD)}?${query({ ground })}`, {
    signal,
  });
}

/**
 * The ways to another fight.
 * @param {string} crowd
 * @param {string} id
 * @param {string} [lastGround]
 */
function others(crowd, id, lastGround) {
  /** @param {() => string} link */
  const going = (link) => (/** @type {SubmitEvent} */ event) => {
    event.preventDefault();
    goTo(link());
  };
  const monsters = select(CROWDS, crowd, () => {});
  const ground = select(
    GROUNDS,
    GROUNDS.find(([name]) => name === lastGround)?.[0] ?? FIRST_GROUND,
    () => {},
  );
  const replay = input(id, () => {}, { name: "replay", size: 16, required: true });
  return {
    random: h(
      "form",
      {
        class: "row inline",
        onsubmit: going(() => linkTo("fight", { monsters: monsters.value, ground: ground.value })),
      },
      field("Monsters", monsters),
      field("Ground", ground),
      h("button", {}, "Random fight"),
    ),
    replay: h(
      "form",
      { class: "row inline", onsubmit: going(() => linkToFight(replay.value)) },
      field("Replay id", replay),
      h("button", {}, "Replay"),
    ),
  };
}

/**
 * @param {Fight} fight
 * @param {string} [fileName] That of its map.
 */
function billing({ combatants, edition, ground }, fileName) {
  const sides = new Set(combatants.map(({ side }) => side)).size;
  const shape =
    sides === 2 ? "on two sides" : sides === combatants.length ? "in a free-for-all" : `on ${sides} sides`;
  return `${counted(combatants.length, "creature")} ${shape}, ${whereabouts(ground?.name ?? PIT, fileName)}, by the ${edition} rules. `;
}

/** @type {import("../lib/address.js").View} */
export async function fightView(params, left) {
  /** @type {Fight} */
  let fight;
  try {
    fight = await load(params, left);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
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

  const picture = fight.ground && (await pictureOf(fight.ground, params.get("ground") ?? ""));
  left.throwIfAborted();
  const isRun = params.has("side");
  const state = !isRun && fight.id ? { replay: fight.id } : params;
  keepAddress("fight", state);
  const { random, replay } = others(
    isRun ? USUAL_CROWD : String(fight.combatants.length),
    fight.id ?? "",
    fight.ground?.name ?? PIT,
  );
  const day = new URLSearchParams([...params].filter(([name]) => !["leg", "index"].includes(name)));
  const back = params.has("leg")
    ? h("a", { href: linkTo("plan", day) }, "Back to its day")
    : isRun && h("a", { href: linkTo("odds", toParams(fromParams(params))) }, "Back to its odds");
  return h(
    "div",
    { class: "fight" },
    heading("A fight", [billing(fight, params.get("map") ?? undefined), back]),
    h("div", { class: "row another" }, random, copyLinkButton()),
    notes("Fought during a drill, with this fault switched on", fight.fault ? [fight.fault] : [], "warning"),
    shortfallNotes(fight),
    player(fight, linkTo("fight", state), left, picture),
    notes(
      "It breaks a law",
      fight.breach ? [`\`${fight.breach.law}\`: ${fight.breach.statement}`] : [],
      "warning",
    ),
    h(
      "div",
      { class: "row" },
      replay,
      h("small", { class: "push keys" }, "← → step · Page Up and Page Down move a round · Home and End"),
    ),
    groundNotes(fight.idle_in_the_pit, fight.ground?.notes),
    rulingNotes(fight.rulings),
  );
}
