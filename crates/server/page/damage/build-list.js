// Edits the builds.

/** @import { Description } from "../lib/replies.js" */
/** @import { Settings } from "./frame.js" */

import { button, fill, focusOn, h, keyOf, refill } from "../lib/dom.js";
import { field, select } from "../lib/form.js";
import { toJson } from "../lib/json.js";
import { hue } from "../lib/theme.js";
import { offerUndo, remove } from "../lib/undo.js";
import { spaced } from "./comparison.js";
import { settingFields } from "./frame.js";

/** @typedef {{ name: string, builds: Settings[] }} Preset */

const MAIN_SETTINGS = [
  "name",
  "weapon",
  "attacks",
  "modifier",
  "proficiency",
  "extra_to_hit",
  "power_attack",
];
const FEATS = "ASI is an ability score increase, GWM Great Weapon Master, and PAM Polearm Master.";

/** @param {Settings} build */
function titleOf(build) {
  return spaced(String(build.name ?? build.weapon ?? "unnamed"));
}

/**
 * @param {Preset[]} presets
 * @param {Settings} build
 * @returns The name of the preset that has it just so. A build that was added or edited has none.
 */
function presetOf(presets, build) {
  return presets.find(({ builds }) => builds.some((other) => toJson(other) === toJson(build)))?.name;
}

/**
 * @param {Description} api
 * @param {Preset[]} presets
 * @param {Settings[]} builds Changed in place.
 * @param {() => void} changed
 */
export function buildList(api, presets, builds, changed) {
  const list = h("div", { class: "builds" });
  /** @type {WeakMap<Settings, HTMLDetailsElement>} They are made once, so that an open one stays open. */
  const editors = new WeakMap();

  /** @param {Settings} build */
  function editorOf(build) {
    const known = editors.get(build);
    if (known) return known;
    const title = h("span", { class: "keyed" }, titleOf(build));
    const fields = settingFields(api, "Build", build, () => {
      fill(title, titleOf(build));
      changed();
    });
    const main = h("div", { class: "fields" }, fields.named(MAIN_SETTINGS));
    const more = h(
      "details",
      {},
      h("summary", {}, "More settings"),
      h("div", { class: "fields" }, fields.rest()),
    );
    const removal = button("Remove build", () => remove(builds, build, titleOf(build), relist), {
      "data-key": keyOf(build, "remove"),
      "data-heir": "add build",
    });
    const editor = h(
      "details",
      {},
      h("summary", { "data-key": keyOf(build, "title") }, title),
      h("div", { class: "stack" }, main, more, h("div", {}, removal)),
    );
    editors.set(build, editor);
    return editor;
  }

  function draw() {
    const shown = builds.map((build, place) => {
      const editor = editorOf(build);
      editor.style.setProperty("--hue", hue(place));
      Object.assign(editor.dataset, { path: `builds[${place}]`, called: `build ${place + 1}` });
      return editor;
    });
    refill(list, () => [shown, button("Add a build", add, { class: "dashed", "data-key": "add build" })]);
    start.value = builds.map((build) => presetOf(presets, build)).find(Boolean) ?? "";
  }

  function relist() {
    draw();
    changed();
  }

  function add() {
    const names = builds.map(({ name }) => name);
    let number = names.length + 1;
    while (names.includes(`build ${number}`)) number += 1;
    const build = { name: `build ${number}`, weapon: "1d8", attacks: 2, modifier: 4, proficiency: 3 };
    builds.push(build);
    editorOf(build).open = true;
    relist();
    focusOn(list, keyOf(build, "title"));
  }

  /**
   * Only a preset's builds make way. Those that were added or edited stay.
   * @param {Settings[]} incoming
   */
  function swapIn(incoming) {
    const own = builds.filter((build) => !presetOf(presets, build) && !incoming.includes(build));
    builds.splice(0, Infinity, ...incoming, ...own);
    relist();
  }

  /** @param {string} name */
  function startFrom(name) {
    const before = [...builds];
    if (before.some((build) => presetOf(presets, build)))
      offerUndo(`Started from ${name || "nothing"}`, () => swapIn(before));
    swapIn(structuredClone(presets.find((preset) => preset.name === name)?.builds ?? []));
  }

  const start = select([["", "Nothing"], ...presets.map(({ name }) => name)], "", startFrom, {
    "data-key": "start from",
  });
  draw();
  return [
    field("Start from", start, "Builds that you have added or edited stay."),
    list,
    h("small", {}, FEATS),
  ];
}
