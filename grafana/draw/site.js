// Bundles the page, and serves it on loopback with Grafana's icons and the sheet that it is to draw.

import { once } from "node:events";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const ICONS = new URL("node_modules/@grafana/ui/dist/public/img/icons/", import.meta.url);
const PAGE = `<!doctype html><meta charset="utf-8"><link rel="stylesheet" href="main.css">
<body style="margin: 0"><div id="sheet"></div><script src="main.js"></script>`;

/** @param {Map<string, import("./types.js").Sheet>} sheets The page at `/?NAME` draws the sheet of that name. */
export async function startSite(sheets) {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL("page/main.js", import.meta.url))],
    bundle: true,
    write: false,
    outdir: "/",
    // A code editor comes with @grafana/ui, and is never loaded here.
    external: ["monaco-editor"],
    loader: { ".woff": "empty", ".woff2": "dataurl" },
    define: { "process.env.NODE_ENV": '"production"', global: "window" },
    logLevel: "error",
  });

  /** @param {string} path */
  async function content(path) {
    const [, icon] = /\/img\/icons\/(\w+\/[\w-]+\.svg)$/.exec(path) ?? [];
    if (icon) return readFile(new URL(icon, ICONS));
    if (path.startsWith("/sheets/")) return JSON.stringify(sheets.get(path.slice("/sheets/".length)));
    return outputFiles.find((file) => file.path === path)?.contents ?? PAGE;
  }
  const server = createServer(async ({ url = "/" }, response) => {
    if (url.endsWith(".css")) response.setHeader("content-type", "text/css");
    if (url.endsWith(".svg")) response.setHeader("content-type", "image/svg+xml");
    response.end(await content(url));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (server.address()).port}/`;
}
