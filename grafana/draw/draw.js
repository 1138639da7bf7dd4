// Draws each dashboard to target/dashboards/NAME.png. docs/operators/dashboards.md has the options.

import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { startChromium } from "../../e2e/harness.js";
import { fill } from "./query.js";
import { startSite } from "./site.js";
import { prepareFault, ROOT, startStack } from "./stack.js";

const FOLDER = join(ROOT, "grafana/dashboards");

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    prometheus: { type: "string" },
    minutes: { type: "string", default: "3" },
    autoplay: { type: "string", default: "100" },
    fault: { type: "string" },
    width: { type: "string", default: "1400" },
    height: { type: "string" },
  },
});
const [minutes, width] = [Number(options.minutes), Number(options.width)];
if (!(minutes > 0 && width > 0)) throw new Error("--minutes and --width take a number above 0");
const names = positionals.length ? positionals : readdirSync(FOLDER).map((file) => basename(file, ".json"));
const dashboards = names.map((name) => ({
  name,
  json: JSON.parse(readFileSync(join(FOLDER, `${name}.json`), "utf8")),
}));

/** Fills a new Prometheus with fights. A fault starts halfway, on the canary. */
async function record() {
  const stack = await startStack(options.autoplay);
  const startFault = options.fault && (await prepareFault(stack.canary, options.fault));
  console.error(`Recording fights for ${minutes} minutes, at ${stack.prometheus}`);
  await sleep(minutes * 30_000);
  if (startFault) await startFault();
  await sleep(minutes * 30_000);
  return stack.prometheus;
}

// The servers end at `exit`, which a signal would skip.
for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => process.exit(1));

const prometheus = options.prometheus ?? (await record());
const sheets = new Map();
for (const { name, json } of dashboards) sheets.set(name, await fill(prometheus, json, minutes));

const [site, browser] = await Promise.all([startSite(sheets), startChromium()]);
const page = await browser.newPage({ viewport: { width, height: Number(options.height ?? 300) } });
page.setDefaultTimeout(120_000);
page.on("pageerror", (error) => {
  throw error;
});
for (const name of names) {
  await page.goto(`${site}?${name}`);
  await page.locator("h1").waitFor();
  await page.waitForLoadState("networkidle");
  const path = join(ROOT, "target/dashboards", `${name}.png`);
  await page.screenshot({ path, fullPage: !options.height });
  console.log(path);
}
await browser.close();
process.exit();
