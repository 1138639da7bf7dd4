// Runs two instances and a Prometheus with the project's rules, on free ports of loopback.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { startServer } from "../../e2e/harness.js";

export const ROOT = fileURLToPath(new URL("../../", import.meta.url));

/** @param {string} rate Each instance's fights a second. */
export async function startStack(rate) {
  const flags = ["--autoplay", rate, "--allow-fault-switch"];
  const [stable, canary] = await Promise.all([startServer(...flags), startServer(...flags)]);
  const folder = mkdtempSync(join(tmpdir(), "highlander-"));
  const config = readFileSync(join(ROOT, "prometheus.yml"), "utf8")
    .replace("127.0.0.1:8280", new URL(stable.url).host)
    .replace("127.0.0.1:8281", new URL(canary.url).host)
    .replaceAll("- prometheus/", `- ${ROOT}prometheus/`);
  writeFileSync(join(folder, "prometheus.yml"), config);

  const prometheus = spawn(
    "prometheus",
    ["--config.file=prometheus.yml", "--storage.tsdb.path=data", "--web.listen-address=127.0.0.1:0"],
    {
      cwd: folder,
      stdio: ["ignore", "ignore", "pipe"],
    },
  );
  process.once("exit", () => {
    prometheus.kill("SIGKILL");
    rmSync(folder, { recursive: true, maxRetries: 3 });
  });
  await once(prometheus, "spawn");
  const said = [];
  for await (const line of createInterface(prometheus.stderr)) {
    const [address] = /127\.0\.0\.1:[1-9]\d*/.exec(line) ?? [];
    said.push(line);
    if (!address) continue;
    prometheus.stderr.resume();
    return { prometheus: `http://${address}`, stable: stable.url, canary: canary.url };
  }
  throw new Error(`prometheus did not start:\n${said.join("\n")}`);
}

/**
 * Checks a fault's name now, and returns what switches it on.
 * @param {string} instance
 * @param {string} name
 */
export async function prepareFault(instance, name) {
  const faults = await (await fetch(`${instance}faults`)).text();
  if (!faults.includes(`"name":${JSON.stringify(name)}`)) throw new Error(`no fault is called ${name}`);
  return async () => {
    const reply = await fetch(`${instance}faults/active`, { method: "PUT", body: JSON.stringify({ name }) });
    if (!reply.ok) throw new Error(await reply.text());
  };
}
