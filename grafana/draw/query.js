// Asks Prometheus what Grafana's server would ask for a dashboard, with every instance and edition chosen.

/** @import { Dashboard, Series, Sheet, Span, Target } from "./types.js" */
/** @typedef {{ metric: Record<string, string>, value: [number, string], values?: [number, string][] }} Row */

/** The data source's `timeInterval`, in seconds. */
const SCRAPE = 5;
const MOST_POINTS = 700;

/**
 * @param {string} prometheus
 * @param {Dashboard} dashboard
 * @param {number} minutes
 * @returns {Promise<Sheet>}
 */
export async function fill(prometheus, dashboard, minutes) {
  const step = SCRAPE * Math.ceil((minutes * 60) / SCRAPE / MOST_POINTS);
  const end = Math.floor(Date.now() / 1000 / step) * step;
  const span = { start: end - Math.round((minutes * 60) / step) * step, end, step };
  const panels = [];
  for (const panel of dashboard.panels) {
    const series = await Promise.all(panel.targets.map((target) => ask(prometheus, target, span)));
    panels.push({ ...panel, series: series.flat() });
  }
  return { title: dashboard.title, span, panels };
}

/**
 * @param {string} prometheus
 * @param {Target} target
 * @param {Span} span
 * @returns {Promise<Series[]>}
 */
async function ask(prometheus, target, { start, end, step }) {
  const query = target.expr
    .replaceAll(/\$instance|\$edition/g, ".*")
    .replaceAll("$__rate_interval", `${Math.max(step + SCRAPE, 4 * SCRAPE)}s`)
    .replaceAll("$__range", `${end - start}s`);
  const when = target.instant ? `query?time=${end}` : `query_range?start=${start}&end=${end}&step=${step}`;
  const reply = await (await fetch(`${prometheus}/api/v1/${when}&${new URLSearchParams({ query })}`)).json();
  if (reply.status !== "success") throw new Error(`${reply.error}\nin ${query}`);

  /** @type {Row[]} */
  const rows = reply.data.result;
  const series = rows.map((row) => ({
    name: target.legendFormat.replaceAll(/{{(\w+)}}/g, (_, label) => row.metric[label] ?? ""),
    points: row.values ?? [row.value],
  }));
  return target.format === "heatmap" ? withoutLowerBuckets(series) : series;
}

/**
 * A bucket counts all that is up to its bound, and Grafana shows only what it adds to the one before.
 * @param {Series[]} buckets
 * @returns {Series[]}
 */
function withoutLowerBuckets(buckets) {
  const bound = (/** @type {Series} */ { name }) => (name === "+Inf" ? Infinity : Number(name));
  const sorted = buckets.toSorted((a, b) => bound(a) - bound(b));
  return sorted.map(({ name, points }, index) => {
    const lower = new Map(sorted[index - 1]?.points);
    return { name, points: points.map(([time, count]) => [time, `${+count - +(lower.get(time) ?? 0)}`]) };
  });
}
