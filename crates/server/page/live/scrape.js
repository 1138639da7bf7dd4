// Reads Prometheus's text format.

/** @typedef {{ name: string, labels: Record<string, string>, value: number }} Sample */

/** The families that the view shows. Most of a scrape is others, which are not worth parsing. */
const LINE =
  /^(highlander_(?:odds|fight|anomalies|audit|counting)\w*|attack_success_count)(?:\{(.*)\})? (\S+)$/gm;
const LABEL = /(\w+)="((?:[^"\\]|\\.)*)"/g;

export class Scrape {
  /**
   * @param {Map<string, Sample>} samples By series.
   * @param {number} seconds When it was taken.
   */
  constructor(samples, seconds) {
    this.samples = samples;
    this.seconds = seconds;
  }

  /**
   * @param {string} text
   * @param {number} seconds
   */
  static read(text, seconds) {
    const samples = new Map();
    for (const [, name, labelText = "", value] of text.matchAll(LINE)) {
      const labels = Object.fromEntries([...labelText.matchAll(LABEL)].map((pair) => pair.slice(1)));
      samples.set(`${name}{${labelText}}`, { name, labels, value: Number(value) });
    }
    return new Scrape(samples, seconds);
  }

  /**
   * What was counted after `earlier`.
   * @param {Scrape} earlier
   */
  since(earlier) {
    const samples = new Map();
    for (const [series, sample] of this.samples) {
      samples.set(series, { ...sample, value: sample.value - (earlier.samples.get(series)?.value ?? 0) });
    }
    return new Scrape(samples, this.seconds - earlier.seconds);
  }

  /**
   * @param {string} name
   * @param {Record<string, string>} [labels] Only the series that have all of these.
   */
  select(name, labels = {}) {
    const wanted = Object.entries(labels);
    return [...this.samples.values()].filter(
      (sample) => sample.name === name && wanted.every(([label, value]) => sample.labels[label] === value),
    );
  }

  /**
   * @param {string} name
   * @param {Record<string, string>} [labels]
   */
  sum(name, labels) {
    return this.select(name, labels).reduce((sum, { value }) => sum + value, 0);
  }

  /**
   * The sum for each value of one label, over the editions and any other label.
   * @param {string} name
   * @param {string} label
   * @returns {[value: string, sum: number][]}
   */
  sumsBy(name, label) {
    const values = new Set(this.select(name).map(({ labels }) => labels[label] ?? ""));
    return [...values].map((value) => [value, this.sum(name, { [label]: value })]);
  }
}
