// Plays a fight, or steps through it.

/** @import { Fight } from "../lib/replies.js" */

import { button, h } from "../lib/dom.js";
import { input, select } from "../lib/form.js";
import { kept } from "../lib/memory.js";
import { field } from "./field.js";
import { log } from "./log.js";
import { roster } from "./roster.js";
import { chapterOf, timeline } from "./timeline.js";

/** @type {[milliseconds: string, label: string][]} */
const PACES = [
  ["1600", "Slow"],
  ["700", "Steady"],
  ["150", "Fast"],
];

const chosenPace = kept("pace", "700");
const bookmark = kept("bookmark", { link: "", place: 0 });

/**
 * @param {Fight} fight
 * @param {string} link Its address. Coming back to it finds the fight at the moment that was left.
 * @param {AbortSignal} left
 * @param {ImageBitmap} [picture] That of its map.
 */
export function player(fight, link, left, picture) {
  const moments = timeline(fight);
  const last = moments.length - 1;
  const roundEnds = [...moments.keys()].filter(
    (place) => place === 0 || chapterOf(moments[place + 1]) !== chapterOf(moments[place]),
  );
  const length = ` of ${fight.rounds.length}${fight.truncated ? "+" : ""}`;
  const [bars, lines] = [roster(fight), log(fight, moments)];
  const map = fight.ground && field(fight, fight.ground, picture, moments);
  let [place, timer] = [0, 0];

  /**
   * @param {number} wanted
   * @param {boolean} [isAsked] False when the fight plays on by itself.
   */
  function show(wanted, isAsked = true) {
    place = Math.max(0, Math.min(last, wanted));
    const moment = moments[place];
    if (!moment) return;
    bars.show(moment);
    map?.show(moment);
    lines.show(place, isAsked);
    bookmark.set({ link, place });
    slider.value = String(place);
    slider.ariaValueText = clock.textContent =
      chapterOf(moment) + (moment.round && !moment.isAftermath ? length : "");
  }

  function pause() {
    clearTimeout(timer);
    timer = 0;
    toggle.textContent = "Play";
  }

  function play() {
    show(place === last ? 0 : place + 1, timer === 0);
    if (place === last) return pause();
    toggle.textContent = "Pause";
    timer = window.setTimeout(play, Number(pace.value));
  }

  /** @param {() => number} where */
  const jump = (where) => () => {
    pause();
    show(where());
  };
  const moves = {
    Home: jump(() => 0),
    PageUp: jump(() => roundEnds.findLast((end) => end < place) ?? 0),
    ArrowLeft: jump(() => place - 1),
    ArrowRight: jump(() => place + 1),
    PageDown: jump(() => roundEnds.find((end) => end > place) ?? last),
    End: jump(() => last),
  };
  /** @type {(sign: string, label: string, move: () => void) => HTMLElement} */
  const key = (sign, label, move) => button(sign, move, { class: "sign", "aria-label": label, title: label });

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const isTaken =
      event.target instanceof Element &&
      event.target.matches("input:not([type=range], [type=checkbox]), select, .log");
    const move = new Map(Object.entries(moves)).get(event.key);
    if (!move || isTaken || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    move();
  }

  const toggle = button("Play", () => (timer ? pause() : play()), { class: "primary play" });
  const pace = select(PACES, chosenPace.get(), chosenPace.set, { "aria-label": "Pace" });
  const clock = h("b", { class: "clock" });
  const slider = input("0", (value) => jump(() => Number(value))(), {
    type: "range",
    min: 0,
    max: last,
    "aria-label": "Moment of the fight",
  });
  const keys = [
    key("«", "Previous round", moves.PageUp),
    key("‹", "Step back", moves.ArrowLeft),
    toggle,
    key("›", "Step forward", moves.ArrowRight),
    key("»", "Next round", moves.PageDown),
  ];
  addEventListener("keydown", onkeydown, { signal: left });
  left.addEventListener("abort", pause);
  // A fight that broke a law opens at the line where it did.
  const breach = moments.findIndex(({ event }) => event?.breach);
  show(bookmark.get().link === link ? bookmark.get().place : Math.max(0, breach));
  return h(
    "div",
    { class: "stack stage" },
    h(
      "div",
      { class: "card row transport" },
      h("div", { class: "row" }, keys),
      clock,
      slider,
      pace,
      button("To the end", moves.End, { class: "end" }),
    ),
    h(
      "div",
      { class: map ? "workbench arena mapped" : "workbench arena" },
      bars.element,
      map?.element,
      lines.element,
    ),
  );
}
