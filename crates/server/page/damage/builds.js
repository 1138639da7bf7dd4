// Builds' damage against armor class.

/** @import { Description, DprReport, Listing } from "../lib/replies.js" */
/** @import { Settings } from "./frame.js" */

import { keepAddress } from "../lib/address.js";
import { Chart } from "../lib/chart.js";
import { button, fill, h, refill } from "../lib/dom.js";
import { card, notes, table, unmodelledNotes } from "../lib/figures.js";
import { blame, field, input, select, suggesting } from "../lib/form.js";
import { decimal, percent } from "../lib/format.js";
import { ask, askOnce, following } from "../lib/http.js";
import { description } from "../lib/schema.js";
import { hue } from "../lib/theme.js";
import { frame, requestIn, settingFields } from "./frame.js";

/** @typedef {{ builds: Settings[], every_build: Settings, ac?: string, target?: string, edition?: string }} Request */

const MAIN_SETTINGS = ["name", "weapon", "attacks", "modifier", "proficiency", "power_attack"];
const KILLING_TURNS = [2, 4, 6];

/** @param {string} name */
function spaced(name) {
  return name.replaceAll("_", " ").replace(/\b(asi|gwm|pam)\b/g, (feat) => feat.toUpperCase());
}

/** @param {DprReport} report */
function answer({ builds, leaders, target }) {
  const classes = builds[0]?.by_ac.map(({ ac }) => ac) ?? [];
  const chart = new Chart({
    title: "Mean damage per turn against armor class",
    series: builds.map(({ name }) => ({ name: spaced(name), kind: "line" })),
    point: (ac) => `AC ${ac}`,
    value: decimal,
    yTick: String,
    xLabel: "Armor class",
    height: 300,
  }).show(classes, ...builds.map(({ by_ac }) => by_ac.map(({ mean }) => mean)));

  const everyFifth = classes.filter((ac) => ac % 5 === 0);
  const columns =
    target && classes.includes(target.armor_class)
      ? [target.armor_class]
      : classes.length > 6
        ? everyFifth
        : classes;
  const turns = target ? KILLING_TURNS : [];
  const rows = builds.map(({ name, summary, by_ac, kill_within_turns }, place) => [
    [h("span", { class: "keyed", "--hue": hue(place) }, spaced(name)), h("small", {}, summary)],
    ...by_ac.filter(({ ac }) => columns.includes(ac)).map(({ mean }) => decimal(mean)),
    ...turns.map((turn) => percent(kill_within_turns?.[turn - 1] ?? 0)),
  ]);
  const headings = ["Build", ...columns.map((ac) => `AC ${ac}`), ...turns.map((turn) => `Kill in ${turn}`)];
  const leads = leaders.map(
    ({ from_ac, to_ac, builds }) =>
      `AC ${from_ac}${to_ac > from_ac ? ` to ${to_ac}` : ""}: ${spaced(builds.join(", "))}`,
  );
  const foe =
    target &&
    [`${target.name}: AC ${target.armor_class}, ${target.hit_points} hit points`, ...target.defences].join(
      "; ",
    );
  return [
    unmodelledNotes(target?.unmodelled ?? []),
    card(
      "Damage per turn",
      foe && h("p", { class: "aside" }, foe),
      chart,
      builds.length > 1 && notes("The best build", leads),
    ),
    card("The figures", table("Mean damage per turn of each build", headings, rows)),
  ];
}

/**
 * @param {Description} api
 * @param {Request} request
 * @param {() => void} changed
 */
function buildList(api, request, changed) {
  const element = h("div", { class: "builds" });

  /** @param {Settings} [opened] */
  function draw(opened) {
    const editors = request.builds.map((build, place) => {
      const title = h("summary", { "--hue": hue(place) });
      const retitle = () =>
        fill(title, h("span", { class: "keyed" }, spaced(String(build.name ?? build.weapon ?? "unnamed"))));
      const fields = settingFields(api, "Build", build, () => {
        retitle();
        changed();
      });
      const remove = () => {
        request.builds.splice(place, 1);
        draw();
        changed();
      };
      retitle();
      const main = h("div", { class: "fields" }, fields.named(MAIN_SETTINGS));
      const more = h(
        "details",
        {},
        h("summary", {}, "More settings"),
        h("div", { class: "fields" }, fields.rest()),
      );
      return h(
        "details",
        { open: build === opened },
        title,
        h("div", { class: "stack" }, main, more, h("div", {}, button("Remove build", remove))),
      );
    });
    refill(element, () => [editors, button("Add a build", add, { class: "dashed", "data-key": "add" })]);
  }

  function add() {
    const names = request.builds.map(({ name }) => name);
    let number = names.length + 1;
    while (names.includes(`build ${number}`)) number += 1;
    const build = { name: `build ${number}`, weapon: "1d8", attacks: 2, modifier: 4, proficiency: 3 };
    request.builds.push(build);
    draw(build);
    changed();
  }

  draw();
  return { element, draw };
}

/** @type {import("../main.js").View} */
export async function buildsView(params, left) {
  /** @type {[Description, { name: string, builds: Settings[] }[], Listing[]]} */
  const [api, presets, monsters] = await Promise.all([
    description(),
    askOnce("dpr/presets"),
    askOnce("monsters"),
  ]);
  const preset = (/** @type {string} */ wanted) =>
    structuredClone(presets.find(({ name }) => name === wanted)?.builds ?? []);
  /** @type {Request} */
  const request = {
    builds: [],
    every_build: {},
    ...requestIn(params, /** @type {Partial<Request>} */ ({ builds: preset("level5"), ac: "10-25" })),
  };
  const output = h("div", { class: "stack output" });

  /** @param {AbortSignal} signal */
  async function work(signal) {
    keepAddress("damage", { request: JSON.stringify(request) });
    if (request.builds.length === 0)
      return fill(output, h("p", { class: "card empty" }, "Add a build to see its damage."));
    fill(output, answer(await ask("dpr", { body: request, signal })));
  }
  const update = following(output, left, work, (error) => blame(form, error));

  /** @param {"ac" | "target" | "edition"} name */
  const set = (name) => (/** @type {string} */ text) => {
    request[name] = text.trim() || undefined;
    update();
  };
  const list = buildList(api, request, update);
  const start = (/** @type {string} */ name) => {
    request.builds = preset(name);
    list.draw();
    update();
  };
  const form = h(
    "div",
    { class: "stack" },
    card(
      "Builds",
      field(
        "Start from",
        select(
          [["", "Nothing"], ...presets.map(({ name }) => name)],
          params.has("request") ? "" : "level5",
          start,
        ),
      ),
      list.element,
    ),
    card(
      "For every build",
      h(
        "div",
        { class: "fields" },
        field("Armor class", input(request.ac ?? "", set("ac"), { name: "ac", placeholder: "15, or 10-20" })),
        suggesting(
          field(
            "Target",
            input(request.target ?? "", set("target"), { name: "target", placeholder: "a monster" }),
          ),
          monsters.map(({ name }) => name),
        ),
        field("Edition", select([["", "default"], "2014", "2024"], request.edition ?? "", set("edition"))),
        settingFields(api, "Build", request.every_build, update).named([
          "extra_to_hit",
          "advantage",
          "magical",
        ]),
      ),
    ),
  );
  update();
  return frame("damage", form, output);
}
