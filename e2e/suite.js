// Gives a file of tests one server and one browser.

/** @import { BrowserContextOptions } from "playwright-core" */

import { after, test } from "node:test";
import { startBrowser, startServer } from "./harness.js";
import { Visit } from "./visit.js";

/**
 * @param {string[]} flags For `highlander serve`.
 * @returns {Promise<(name: string, steps: (visit: Visit) => Promise<void>, options?: BrowserContextOptions) => void>}
 */
export async function suite(...flags) {
  const [server, browser] = await Promise.all([startServer(...flags), startBrowser()]);
  after(async () => {
    await browser.close();
    server.stop();
  });
  return (name, steps, options = {}) =>
    test(name, { timeout: 300_000 }, () => Visit.make(browser, server.url, options, steps));
}
