// Starts the real server and a browser.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const BINARY =
  process.env.HIGHLANDER ?? fileURLToPath(new URL("../target/debug/highlander", import.meta.url));

/** @param {string[]} flags */
export async function startServer(...flags) {
  const server = spawn(BINARY, ["serve", "--listen", "127.0.0.1:0", ...flags], {
    stdio: ["ignore", "ignore", "pipe"],
  });
  await once(server, "spawn");
  process.once("exit", () => server.kill());
  const said = [];
  for await (const line of createInterface(server.stderr)) {
    const [address] = /127\.0\.0\.1:\d+/.exec(line) ?? [];
    said.push(line);
    if (!address) continue;
    server.stderr.resume();
    return { url: `http://${address}/`, stop: () => server.kill() };
  }
  throw new Error(`${BINARY} did not start:\n${said.join("\n")}`);
}

export function startBrowser() {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error("chromium is not on PATH; install it, or set CHROMIUM");
  const quiet = ["background-networking", "component-update", "sync", "quic", "gpu"];
  return chromium.launch({ executablePath, args: quiet.map((feature) => `--disable-${feature}`) });
}

/**
 * Waits until the answer on show is the answer to the last edit.
 * @param {import("playwright-core").Page} page
 */
export async function settled(page) {
  await page.locator("h1").waitFor();
  await page.locator('[aria-busy="true"]').first().waitFor({ state: "detached" });
}
