// Gives a file of tests one server and one browser.

/** @import { Browser, BrowserContextOptions } from "playwright-core" */

import { after, test } from "node:test";
import { startChromium, startServer } from "./harness.js";
import { Visit } from "./visit.js";

export const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };
export const PHONE = { viewport: { width: 390, height: 720 }, hasTouch: true };

/**
 * @param {() => Promise<Browser>} startBrowser
 * @param {string[]} flags For `highlander serve`.
 * @returns {Promise<(name: string, steps: (visit: Visit) => Promise<void>, options?: BrowserContextOptions) => void>}
 */
export async function suiteIn(startBrowser, ...flags) {
  const [server, browser] = await Promise.all([startServer(...flags), startBrowser()]);
  after(async () => {
    await browser.close();
    await server.stop();
  });
  return (name, steps, options = {}) =>
    test(name, { timeout: 300_000 }, () => Visit.make(browser, server, options, steps));
}

/** @param {string[]} flags */
export function suite(...flags) {
  return suiteIn(startChromium, ...flags);
}
