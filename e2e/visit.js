// A test's visit to the page. It fails on any console error and any request to another host.

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */
/** @import { Server } from "./harness.js" */

import assert from "node:assert/strict";
import axeCore from "axe-core";
import { settled } from "./harness.js";

export class Visit {
  /** @type {string[]} */
  #errors = [];
  /** @type {RegExp | undefined} */
  #allowed;

  /**
   * @param {Page} page
   * @param {Server} server
   */
  constructor(page, server) {
    const { url } = server;
    this.page = page;
    this.server = server;
    this.url = url;
    page.setDefaultTimeout(Number(process.env.PATIENCE ?? 60) * 1000);
    page.on("pageerror", (error) => this.#errors.push(String(error.stack)));
    page.on(
      "request",
      (request) => request.url().startsWith(url) || this.#errors.push(`asked for ${request.url()}`),
    );
    page.on("console", (message) => {
      if (message.type() === "error" && !this.#allowed?.test(message.text()))
        this.#errors.push(message.text());
    });
  }

  /**
   * @param {Browser} browser
   * @param {Server} server
   * @param {BrowserContextOptions} options
   * @param {(visit: Visit) => Promise<void>} steps
   */
  static async make(browser, server, options, steps) {
    const context = await browser.newContext({
      viewport: { width: 1280, height: 900 },
      reducedMotion: "reduce",
      ...options,
    });
    const visit = new Visit(await context.newPage(), server);
    try {
      await steps(visit);
    } finally {
      await context.close();
      assert.deepEqual(visit.#errors, []);
    }
  }

  /**
   * For a test that gives bad input on purpose: Chromium logs every refusal, even one that the page handles.
   * @param {RegExp} pattern
   */
  allowError(pattern) {
    this.#allowed = pattern;
  }

  /**
   * Loads the page afresh.
   * @param {string} address
   */
  async open(address) {
    await this.page.goto("about:blank");
    await this.page.goto(new URL(address, this.url).href);
    await settled(this.page);
  }

  /** Playwright's own `url()` hears of a change only some time after it. */
  address() {
    return this.page.evaluate(() => location.href);
  }

  /** Loads the page afresh, from the address that it has now. */
  async reopen() {
    await this.open(await this.address());
  }

  /**
   * Asks the server directly, to have something to compare the page with.
   * @param {string} path
   * @param {object} [body]
   */
  async ask(path, body, method = body ? "POST" : "GET") {
    const request = {
      method,
      headers: { "content-type": "application/json" },
      body: JSON.stringify(body),
    };
    const reply = await fetch(new URL(path, this.url), request);
    assert.ok(reply.ok, `${path}: ${reply.status}`);
    return reply.json();
  }

  /** @param {string} name */
  button(name) {
    return this.page.getByRole("button", { name, exact: true });
  }

  /**
   * Follows a link, and waits for the view that it leads to.
   * @param {string | RegExp} name
   */
  async follow(name) {
    // Until the last edit is answered, a link in the result is that of the result before.
    await settled(this.page);
    const link = this.page.getByRole("link", { name, exact: true });
    const before = await this.page.locator("main > *").first().elementHandle();
    await link.click();
    await before?.waitForElementState("hidden");
    await settled(this.page);
  }

  /** @param {string} label */
  field(label) {
    return this.page.getByLabel(label, { exact: true }).filter({ visible: true });
  }

  /**
   * The texts of these elements, once the page has answered the last edit.
   * @param {string} selector
   */
  async texts(selector) {
    await settled(this.page);
    return this.page.locator(selector).allTextContents();
  }

  /**
   * The error that a field points to.
   * @param {string} label
   */
  async errorAt(label) {
    await settled(this.page);
    const id = await this.field(label).getAttribute("aria-errormessage");
    return id === null ? "" : this.page.locator(`#${id}`).innerText();
  }

  /**
   * Waits for a figure such as Live's "Fights".
   * @param {string} label
   * @param {RegExp} value
   */
  waitForFigure(label, value) {
    const figure = this.page.locator(".stats > div", { has: this.page.getByText(label, { exact: true }) });
    return figure.locator("b", { hasText: value }).waitFor();
  }

  /** What a screen reader calls the control that has the focus. */
  focused() {
    return this.page.evaluate(() => document.activeElement?.ariaLabel ?? document.activeElement?.textContent);
  }

  /** Fails if axe finds a fault, or the page is wider than the screen. */
  async audit({ whileBusy = false } = {}) {
    if (!whileBusy) await settled(this.page);
    await this.page.evaluate(axeCore.source);
    const faults = await this.page.evaluate(async () => {
      const { violations } = await axe.run({ preload: false, resultTypes: ["violations"] });
      return violations.map(({ id, nodes: [first] }) => `${id}: ${first?.html}\n${first?.failureSummary}`);
    });
    assert.deepEqual(faults, []);
    const root = this.page.locator("html");
    assert.equal(await root.evaluate(({ scrollWidth, clientWidth }) => scrollWidth - clientWidth), 0);
  }
}
