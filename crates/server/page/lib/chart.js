// Every chart: uPlot, in the page's colours, with a readout that follows the pointer or the arrow keys.

import { fill, h } from "./dom.js";
import { hue, resolved } from "./theme.js";

/**
 * @typedef {object} Series
 * @property {string} name
 * @property {"bars" | "line" | "guide"} kind
 * @property {string} [colour]
 */

/**
 * @typedef {object} Plan
 * @property {string} title What a screen reader calls it.
 * @property {Series[]} series
 * @property {(x: number) => string} point Names a place on the x axis in the readout.
 * @property {(y: number) => string} value
 * @property {(x: number) => string} [xTick]
 * @property {(y: number) => string} [yTick]
 * @property {string} [xLabel]
 * @property {number} [height]
 */

const WHOLE_STEPS = [1, 10, 100, 1e3, 1e4, 1e5, 1e6].flatMap((power) => [power, 2 * power, 5 * power]);

/** In pixels. No digit of the axes' type is wider than `LETTER`. */
const [LETTER, LABEL_GAP] = [8, 14];

/** @param {string[]} labels */
function widthOf(labels) {
  return LETTER * labels.reduce((most, { length }) => Math.max(most, length), 0);
}

/** It is an element so that it can let go of its observers when it leaves the page. */
export class Chart extends HTMLElement {
  #plan;
  /** @type {[number[], ...number[][]]} */
  #data = [[]];
  /** @type {uPlot | undefined} */
  #plot;
  #canvas;
  #readout = h("div", { class: "readout" });
  #sizes = new ResizeObserver(() => this.#fit());
  #repaint = () => this.#plot?.redraw(false);

  /** @param {Plan} plan */
  constructor(plan) {
    super();
    this.#plan = plan;
    this.#canvas = h("div", {
      role: "img",
      tabindex: 0,
      "aria-label": plan.title,
      "--height": `${plan.height ?? 200}px`,
      onkeydown: (/** @type {KeyboardEvent} */ event) => this.#step(event),
      onfocus: () => (this.#readout.ariaLive = "polite"),
      onblur: () => (this.#readout.ariaLive = "off"),
    });
    this.append(this.#canvas, this.#readout);
  }

  /**
   * @param {number[]} xs
   * @param {number[][]} ys One list for each series.
   */
  show(xs, ...ys) {
    this.#data = [xs, ...ys];
    this.#plot?.setData(this.#data);
    this.#read();
    return this;
  }

  connectedCallback() {
    this.#sizes.observe(this);
    addEventListener("themechange", this.#repaint);
  }

  disconnectedCallback() {
    this.#sizes.disconnect();
    removeEventListener("themechange", this.#repaint);
    this.#plot?.destroy();
    this.#plot = undefined;
  }

  #fit() {
    const size = { width: this.clientWidth, height: this.#plan.height ?? 200 };
    if (size.width === 0) return;
    if (this.#plot) this.#plot.setSize(size);
    else this.#plot = new uPlot({ ...size, ...this.#options() }, this.#data, this.#canvas);
  }

  /** @returns {Omit<uPlot.Options, "width" | "height">} */
  #options() {
    const { series, value, xTick = String, yTick = value, xLabel } = this.#plan;
    const font = `12px ${getComputedStyle(this).fontFamily}`;
    const axis = {
      font,
      labelFont: font,
      stroke: () => resolved(this, "var(--muted)"),
      ticks: { show: false },
    };
    const widestTick = () => widthOf(this.#data[0].map((x) => xTick(Math.round(x))));
    const margin = series.some(({ kind }) => kind === "bars") ? 0.6 : 0;
    return {
      legend: { show: false },
      padding: [10, () => Math.max(10, widestTick() / 2), 0, 0],
      cursor: { y: false, drag: { x: false, y: false }, points: { show: false } },
      hooks: { setCursor: [() => this.#read()] },
      scales: {
        x: {
          time: false,
          range: () => [(this.#data[0][0] ?? 0) - margin, (this.#data[0].at(-1) ?? 1) + margin],
        },
        y: { range: (_, low, high) => [Math.min(0, low), 1.08 * high || 1] },
      },
      axes: [
        {
          ...axis,
          label: xLabel,
          labelSize: 18,
          size: 26,
          space: () => Math.max(30, widestTick() + LABEL_GAP),
          incrs: WHOLE_STEPS,
          grid: { show: false },
          values: (_, ticks) => ticks.map(xTick),
        },
        {
          ...axis,
          size: (_, labels) => Math.max(40, widthOf(labels ?? []) + LABEL_GAP),
          space: 28,
          grid: { stroke: () => resolved(this, "var(--rule)"), width: 1 },
          values: (_, ticks) => ticks.map(yTick),
        },
      ],
      series: [
        {},
        ...series.map(({ kind, colour }, place) => {
          const paint = () => resolved(this, colour ?? hue(place));
          if (kind === "bars")
            return {
              fill: paint,
              width: 0,
              points: { show: false },
              paths: uPlot.paths.bars?.({ size: [0.78, 56] }),
            };
          const isGuide = kind === "guide";
          return {
            stroke: paint,
            width: isGuide ? 1.25 : 2,
            dash: isGuide ? [5, 4] : [],
            points: { show: () => this.#data[0].length === 1 },
          };
        }),
      ],
    };
  }

  #read() {
    const { series, point, value } = this.#plan;
    const place = this.#plot?.cursor.idx ?? -1;
    const [x, ...ys] = this.#data.map((values) => values[place]);
    const entries = series.map(({ name, colour }, line) => {
      const y = ys[line];
      return h(
        "span",
        { class: "keyed", "--hue": colour ?? hue(line) },
        name,
        y !== undefined && h("b", {}, value(y)),
      );
    });
    const hasKey = series.filter(({ kind }) => kind !== "guide").length > 1;
    fill(this.#readout, x !== undefined && h("b", {}, point(x)), (hasKey || x !== undefined) && entries);
  }

  /** @param {KeyboardEvent} event */
  #step(event) {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const x = step && this.#data[0][(this.#plot?.cursor.idx ?? -1) + step];
    if (x === undefined || !this.#plot) return;
    event.preventDefault();
    this.#plot.setCursor({ left: this.#plot.valToPos(x, "x"), top: 0 });
  }
}

customElements.define("x-chart", Chart);

/**
 * Bars for the chance of each whole number; a number that is left out has no chance.
 * @param {string} title
 * @param {string} unit
 * @param {[value: number, chance: number][]} chances In rising order.
 * @param {Pick<Plan, "value" | "yTick" | "height">} style
 */
export function histogram(title, unit, chances, style) {
  const [low, high] = [chances[0]?.[0] ?? 0, chances.at(-1)?.[0] ?? 0];
  const chanceOf = new Map(chances);
  const xs = Array.from({ length: high - low + 1 }, (_, step) => low + step);
  /** @type {Series[]} */
  const series = [{ name: "Chance", kind: "bars", colour: "var(--bars)" }];
  const chart = new Chart({ title, series, xLabel: unit, point: (x) => `${unit}: ${x}`, ...style });
  return chart.show(
    xs,
    xs.map((x) => chanceOf.get(x) ?? 0),
  );
}
