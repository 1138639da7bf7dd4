// Grafana's panel plugins are not on npm, but the components that they draw with are. This joins them the same way.

import { dateTime, getDisplayValueAlignmentFactors, getFieldDisplayValues } from "@grafana/data";
import { BarGauge, BigValue, BigValueGraphMode, TimeSeries, VizRepeater } from "@grafana/ui";
import { createElement as h } from "react";
import { framesOf, replaceVariables, theme } from "./frames.js";

/** @import { DataFrame, DisplayValueAlignmentFactors, FieldDisplay } from "@grafana/data" */
/** @import { VizRepeaterRenderValueProps } from "@grafana/ui" */
/** @import { Panel, Sheet, Span } from "../types.js" */
/** @typedef {{ width: number, height: number }} Size */
/** @typedef {VizRepeaterRenderValueProps<FieldDisplay, DisplayValueAlignmentFactors>} Cell */

/**
 * @param {Sheet["panels"][number]} panel
 * @param {Span} span
 * @param {Size} size
 */
export function visualize(panel, span, size) {
  const frames = framesOf(panel, span);
  if (panel.type === "timeseries") return graph(panel, frames, span, size);
  if (panel.type === "stat") return repeat(panel, frames, size, { autoGrid: true, itemSpacing: 3 }, tile);
  if (panel.type === "bargauge") {
    const { minVizWidth, minVizHeight, maxVizHeight } = panel.options;
    return repeat(panel, frames, size, { itemSpacing: 10, minVizWidth, minVizHeight, maxVizHeight }, bar);
  }
  throw new Error(`${panel.title}: a ${panel.type} panel cannot be drawn`);
}

/**
 * @param {Panel} panel
 * @param {DataFrame[]} frames
 * @param {Span} span
 * @param {Size} size
 */
function graph({ options, fieldConfig }, frames, span, size) {
  if (!frames.length) {
    const style = { ...size, display: "grid", placeItems: "center", color: theme.colors.text.secondary };
    return h("div", { style: { ...style, fontSize: 18 } }, fieldConfig.defaults.noValue ?? "No data");
  }
  const range = { from: dateTime(span.start * 1000), to: dateTime(span.end * 1000) };
  const timeRange = { ...range, raw: range };
  return h(TimeSeries, { ...size, frames, timeRange, timeZone: "utc", legend: options.legend });
}

/**
 * @param {Panel} panel
 * @param {DataFrame[]} data
 * @param {Size} size
 * @param {{ itemSpacing: number } & Record<string, number | boolean>} layout
 * @param {(panel: Panel, cell: Cell) => import("react").JSX.Element} drawOne
 */
function repeat(panel, data, size, layout, drawOne) {
  const { reduceOptions, orientation } = panel.options;
  const { fieldConfig } = panel;
  return h(/** @type {typeof VizRepeater<FieldDisplay, DisplayValueAlignmentFactors>} */ (VizRepeater), {
    ...size,
    ...layout,
    orientation,
    source: data,
    renderCounter: 0,
    getValues: () => getFieldDisplayValues({ data, fieldConfig, reduceOptions, replaceVariables, theme }),
    getAlignmentFactors: getDisplayValueAlignmentFactors,
    renderValue: (cell) => drawOne(panel, cell),
  });
}

/**
 * @param {Panel} panel
 * @param {Cell} cell
 */
function tile({ options }, { value, width, height, alignmentFactors, count }) {
  const { colorMode, textMode, justifyMode, text, wideLayout } = options;
  const look = { colorMode, textMode, justifyMode, text, disableWideLayout: !wideLayout, theme };
  const graphMode = BigValueGraphMode.None;
  return h(BigValue, { ...look, graphMode, value: value.display, width, height, alignmentFactors, count });
}

/**
 * @param {Panel} panel
 * @param {Cell} cell
 */
function bar({ options }, { value, width, height, alignmentFactors, orientation }) {
  const { displayMode, valueMode, namePlacement, text } = options;
  return h(BarGauge, {
    ...{ displayMode, valueDisplayMode: valueMode, namePlacement, text, theme, showUnfilled: true },
    ...{ value: value.display, field: value.field, width, height, alignmentFactors, orientation },
    display: value.view?.getFieldDisplayProcessor(value.colIndex ?? 0),
  });
}
