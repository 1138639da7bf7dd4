// A NetHack hero's damage.

/** @import { Description, NethackReport, NethackTables } from "../lib/replies.js" */
/** @import { Settings } from "./frame.js" */

import { keepAddress } from "../lib/address.js";
import { fill, h } from "../lib/dom.js";
import { card, meter, notes, stats, table } from "../lib/figures.js";
import { blame, suggesting } from "../lib/form.js";
import { decimal, percent, whole, words } from "../lib/format.js";
import { ask, askOnce, following } from "../lib/http.js";
import { description } from "../lib/schema.js";
import { spreadChart } from "./dice.js";
import { frame, requestIn, settingFields } from "./frame.js";

/** @type {Settings} */
const FIRST_LOADOUT = {
  weapon: "Excalibur",
  enchantment: 5,
  skill: "expert",
  role: "Valkyrie",
  level: 14,
  strength: "18/50",
  target: "Orcus",
};

/** @param {NethackReport} report */
function answer({ attack, hero, target, to_hit, per_hit, per_turn, turns_to_kill, sources, notes: remarks }) {
  const { mean, percentile_90 } = turns_to_kill ?? {};
  const most = Math.max(...sources.map((source) => source.per_hit));
  const rows = sources.map(({ name, per_hit, per_action }) => [
    words(name),
    h("span", { class: "metered" }, meter(Math.max(0, per_hit) / most), decimal(per_hit)),
    decimal(per_action),
  ]);
  return [
    card(
      `${attack} against ${target.name}`,
      h(
        "p",
        { class: "aside" },
        `A ${hero}. The target has AC ${target.ac} and about ${whole(target.mean_hit_points)} hit points.`,
      ),
      stats([
        ["Per hit", decimal(per_hit.mean), `${per_hit.min} to ${per_hit.max}`],
        ["To hit", percent(to_hit.chance)],
        ["Per turn", decimal(per_turn.mean), `${per_turn.min} to ${per_turn.max}`],
        [
          "Turns to kill",
          mean ? decimal(mean) : "–",
          percentile_90 ? `90% within ${percentile_90}` : undefined,
        ],
      ]),
      spreadChart("Damage per hit", per_hit),
      notes("Notes", remarks),
    ),
    card("Where it comes from", table("Mean damage by source", ["Source", "Per hit", "Per action"], rows)),
  ];
}

/** @type {import("../main.js").View} */
export async function nethackView(params, left) {
  /** @type {[Description, NethackTables]} */
  const [api, { weapons, artifacts, targets }] = await Promise.all([
    description(),
    askOnce("nethack/tables"),
  ]);
  const request = requestIn(params, FIRST_LOADOUT);
  const output = h("div", { class: "stack output" });

  /** @param {AbortSignal} signal */
  async function work(signal) {
    keepAddress("damage/nethack", { request: JSON.stringify(request) });
    fill(output, answer(await ask("nethack", { body: request, signal })));
  }
  const update = following(output, left, work, (error) => blame(form, error));

  const fields = settingFields(api, "NethackRequest", request, update);
  /** @type {(names: string[], known: { name: string }[]) => HTMLElement[]} */
  const listed = (names, known) =>
    fields.named(names).map((field) =>
      suggesting(
        field,
        known.map(({ name }) => name),
      ),
    );
  const arms = [...artifacts, ...weapons];
  /** @type {(title: string, ...groups: HTMLElement[][]) => HTMLElement} */
  const part = (title, ...groups) => card(title, h("div", { class: "fields" }, groups));
  const form = h(
    "div",
    { class: "stack" },
    part(
      "Arms",
      listed(["weapon"], arms),
      fields.named(["enchantment", "skill", "mode"]),
      listed(["off_hand", "launcher"], arms),
      fields.named(["blessed", "poisoned"]),
    ),
    part("Hero", fields.named(["role", "level", "strength", "dexterity", "luck", "speed"])),
    part("Foe", listed(["target"], targets), fields.named(["version"])),
    h(
      "details",
      { class: "card" },
      h("summary", {}, "More settings"),
      h("div", { class: "fields" }, fields.rest()),
    ),
  );
  update();
  return frame("damage/nethack", form, output);
}
