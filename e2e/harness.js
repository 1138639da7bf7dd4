// Starts the real server and a browser.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium, firefox } from "playwright-core";

export const BINARY =
  process.env.HIGHLANDER ?? fileURLToPath(new URL("../target/debug/highlander", import.meta.url));

/**
 * @param {string} address
 * @param {string[]} flags
 */
async function serve(address, flags) {
  const child = spawn(BINARY, ["serve", "--listen", address, ...flags], {
    stdio: ["ignore", "ignore", "pipe"],
  });
  await once(child, "spawn");
  const kill = () => child.kill("SIGKILL");
  process.once("exit", kill);
  const gone = once(child, "exit").then(() => void process.off("exit", kill));
  const said = [];
  for await (const line of createInterface(child.stderr)) {
    const [bound] = /127\.0\.0\.1:\d+/.exec(line) ?? [];
    said.push(line);
    if (!bound || /error/i.test(line)) continue;
    child.stderr.resume();
    return { child, bound, kill, gone };
  }
  throw new Error(`${BINARY} did not start:\n${said.join("\n")}`);
}

/** @param {string[]} flags */
export async function startServer(...flags) {
  let running = await serve("127.0.0.1:0", flags);
  const stop = () => {
    running.kill();
    return running.gone;
  };
  return {
    url: `http://${running.bound}/`,
    stop,
    /** Starts it afresh at the same address, with these flags. */
    async restart(/** @type {string[]} */ ...flags) {
      await stop();
      running = await serve(running.bound, flags);
    },
    /** It still takes connections, and answers none. */
    hang: () => running.child.kill("SIGSTOP"),
    wake: () => running.child.kill("SIGCONT"),
  };
}

/** @typedef {Awaited<ReturnType<typeof startServer>>} Server */

/**
 * @param {string} variable Names another binary.
 * @param {string[]} names
 */
function binary(variable, ...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env[variable] ?? onPath.find(existsSync);
  if (!path) throw new Error(`${names[0]} is not on PATH; install it, or set ${variable}`);
  return path;
}

export function startChromium() {
  const quiet = ["background-networking", "component-update", "sync", "quic", "gpu"];
  return chromium.launch({
    executablePath: binary("CHROMIUM", "chromium"),
    args: quiet.map((feature) => `--disable-${feature}`),
  });
}

/** This channel drives an ordinary Firefox, over WebDriver BiDi. With no DNS, it cannot call home. */
export function startFirefox() {
  return firefox.launch({
    channel: "moz-firefox",
    executablePath: binary("FIREFOX", "firefox-esr", "firefox"),
    firefoxUserPrefs: { "network.dns.disabled": true, "network.proxy.type": 0 },
  });
}

/**
 * Waits until the answer on show is the answer to the last edit.
 * @param {import("playwright-core").Page} page
 */
export async function settled(page) {
  await page.waitForFunction(
    () => document.querySelector("h1") && !document.querySelector('[aria-busy="true"]'),
    undefined,
    { polling: 25 },
  );
}
