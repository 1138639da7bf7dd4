// The parts of a dashboard's JSON that the drawing reads, and what it adds to them.

import type { FieldConfigSource, ReduceDataOptions, VizOrientation } from "@grafana/data";
import type * as schema from "@grafana/schema";

export interface Target {
  expr: string;
  legendFormat: string;
  format: "time_series" | "heatmap";
  instant: boolean;
}

export interface Panel {
  type: string;
  title: string;
  description: string;
  gridPos: schema.GridPos;
  fieldConfig: FieldConfigSource;
  targets: Target[];
  options: {
    legend: schema.VizLegendOptions;
    reduceOptions: ReduceDataOptions;
    orientation: VizOrientation;
    text?: schema.VizTextDisplayOptions;
    colorMode: schema.BigValueColorMode;
    textMode: schema.BigValueTextMode;
    justifyMode: schema.BigValueJustifyMode;
    wideLayout: boolean;
    displayMode: schema.BarGaugeDisplayMode;
    minVizWidth: number;
    minVizHeight: number;
    maxVizHeight: number;
    valueMode?: schema.BarGaugeValueMode;
    namePlacement?: schema.BarGaugeNamePlacement;
  };
}

export interface Dashboard {
  title: string;
  panels: Panel[];
}

/** A time range and the step between its points, in seconds. */
export interface Span {
  start: number;
  end: number;
  step: number;
}

export interface Series {
  name: string;
  /** Each is a time in seconds, and a value as Prometheus writes it. */
  points: [number, string][];
}

/** All that the page needs to draw one dashboard. */
export interface Sheet {
  title: string;
  span: Span;
  panels: (Panel & { series: Series[] })[];
}
