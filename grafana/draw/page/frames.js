// Turns a panel's series into Grafana's data frames, with their units, colours and ranges.

import { applyFieldOverrides, createDataFrame, createTheme, FieldType } from "@grafana/data";

/** @import { Sheet, Span } from "../types.js" */

export const theme = createTheme({ colors: { mode: "dark" } });

/** No title or name in these dashboards has a variable. */
export const replaceVariables = (/** @type {string} */ text) => text;

/**
 * @param {Sheet["panels"][number]} panel
 * @param {Span} span
 */
export function framesOf({ series, fieldConfig }, span) {
  if (fieldConfig.overrides.length) throw new Error("overrides need Grafana's own panel plugins");
  const data = series.map(({ name, points }) =>
    createDataFrame({
      fields: [
        {
          name: "Time",
          type: FieldType.time,
          config: { interval: span.step * 1000 },
          values: points.map(([time]) => time * 1000),
        },
        {
          name: "Value",
          type: FieldType.number,
          config: { ...fieldConfig.defaults, displayNameFromDS: name },
          values: points.map(([, value]) => Number(value)),
        },
      ],
    }),
  );
  return applyFieldOverrides({ data, fieldConfig, theme, replaceVariables });
}
