// Builds' damage against armor class.

/** @import { Description, Listing } from "../lib/replies.js" */
/** @import { Preset } from "./build-list.js" */
/** @import { Settings } from "./frame.js" */

import { h } from "../lib/dom.js";
import { card } from "../lib/figures.js";
import { field, input, select, suggesting } from "../lib/form.js";
import { ask, askOnce } from "../lib/http.js";
import { toJson } from "../lib/json.js";
import { description } from "../lib/schema.js";
import { nothingYet, workbench } from "../lib/workbench.js";
import { buildList } from "./build-list.js";
import { comparison } from "./comparison.js";
import { frame, requestIn, settingFields } from "./frame.js";

/** @typedef {{ builds: Settings[], every_build: Settings, ac?: string, target?: string, edition?: string }} Request */

/** @type {import("../lib/address.js").View} */
export async function buildsView(params, left) {
  /** @type {[Description, Preset[], Listing[]]} */
  const [api, presets, monsters] = await Promise.all([
    description(),
    askOnce("dpr/presets"),
    askOnce("monsters"),
  ]);
  /** @type {Partial<Request>} */
  const usual = { builds: presets.find(({ name }) => name === "level5")?.builds ?? [], ac: "10-25" };
  /** @type {Request} */
  const request = { builds: [], every_build: {}, ...requestIn(params, usual) };
  const { changed, open } = workbench(
    "damage",
    left,
    () => ({ request: toJson(request) }),
    async (signal, show) =>
      show(
        request.builds.length === 0
          ? nothingYet("Add a build to see its damage.")
          : comparison(await ask("dpr", { body: request, signal })),
      ),
  );

  /** @param {"ac" | "target" | "edition"} name */
  const set = (name) => (/** @type {string} */ text) => {
    request[name] = text.trim() || undefined;
    changed();
  };
  const target = input(request.target ?? "", set("target"), { name: "target", placeholder: "a monster" });
  const foe = h(
    "div",
    { class: "fields" },
    field("Armor class", input(request.ac ?? "", set("ac"), { name: "ac", placeholder: "15, or 10-20" })),
    suggesting(
      field("Target", target),
      monsters.map(({ name }) => name),
    ),
    field("Edition", select([["", "default"], "2014", "2024"], request.edition ?? "", set("edition"))),
  );
  const everyBuild = h(
    "div",
    { class: "fields", "data-path": "every_build", "data-called": "every build" },
    settingFields(api, "Build", request.every_build, changed).named([
      "extra_to_hit",
      "extra_damage",
      "advantage",
      "magical",
    ]),
  );
  return frame(
    "damage",
    open(
      card("Builds", ...buildList(api, presets, request.builds, changed)),
      card("Against", foe),
      card(
        "For every build",
        h("p", { class: "aside" }, "These add to each build’s own bonuses."),
        everyBuild,
      ),
    ),
  );
}
