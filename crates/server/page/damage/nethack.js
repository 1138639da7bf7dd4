// A NetHack hero's damage.

/** @import { Description, NethackReport, NethackTables } from "../lib/replies.js" */
/** @import { Settings } from "./frame.js" */

import { h } from "../lib/dom.js";
import { card, meter, notes, stats, table } from "../lib/figures.js";
import { suggesting } from "../lib/form.js";
import { decimal, percent, whole, words } from "../lib/format.js";
import { ask, askOnce } from "../lib/http.js";
import { toJson } from "../lib/json.js";
import { fold } from "../lib/memory.js";
import { description } from "../lib/schema.js";
import { workbench } from "../lib/workbench.js";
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
function answer(report) {
  const { attack, hero, target, to_hit, per_hit, per_turn, sources, instant_kill_per_hit: slays } = report;
  const { mean, percentile_90 } = report.turns_to_kill ?? {};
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
      slays > 0 &&
        h(
          "p",
          { class: "notes warning" },
          h("b", {}, `${percent(slays)} of hits kill outright`),
          `, by ${report.instant_kill_by}. The turns to kill count those hits, and the damage does not.`,
        ),
      spreadChart("Damage per hit", per_hit),
      notes("Notes", report.notes),
    ),
    card("Where it comes from", table("Mean damage by source", ["Source", "Per hit", "Per action"], rows)),
  ];
}

/** @type {import("../lib/address.js").View} */
export async function nethackView(params, left) {
  /** @type {[Description, NethackTables]} */
  const [api, { weapons, artifacts, targets }] = await Promise.all([
    description(),
    askOnce("nethack/tables"),
  ]);
  const request = requestIn(params, FIRST_LOADOUT);
  const { changed, open } = workbench(
    "damage/nethack",
    left,
    () => ({ request: toJson(request) }),
    async (signal, show) => show(answer(await ask("nethack", { body: request, signal }))),
  );

  const fields = settingFields(api, "NethackRequest", request, changed);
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
  const bench = open(
    part(
      "Arms",
      listed(["weapon"], arms),
      fields.named(["enchantment", "skill", "mode"]),
      listed(["off_hand", "launcher"], arms),
      fields.named(["blessed", "poisoned"]),
    ),
    part("Hero", fields.named(["role", "level", "strength", "dexterity", "luck", "speed"])),
    part("Foe", listed(["target"], targets), fields.named(["version"])),
    fold(
      "more NetHack settings",
      { class: "card" },
      h("summary", {}, "More settings"),
      h("div", { class: "fields" }, fields.rest()),
    ),
  );
  return frame("damage/nethack", bench);
}
