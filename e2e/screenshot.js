// Takes docs/screenshot.png.

import { fileURLToPath } from "node:url";
import { settled, startChromium, startServer } from "./harness.js";

const [server, browser] = await Promise.all([startServer(), startChromium()]);
const page = await browser.newPage({ viewport: { width: 1280, height: 940 }, reducedMotion: "reduce" });
page.setDefaultTimeout(120_000);
await page.goto(`${server.url}#/odds?runs=1000`);
await settled(page);
await page.screenshot({ path: fileURLToPath(new URL("../docs/screenshot.png", import.meta.url)) });
await browser.close();
await server.stop();
