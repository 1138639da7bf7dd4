// The page's modules are in layers.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";

const PAGE = new URL("../../crates/server/page/", import.meta.url);

test("no modules import one another in a circle, even for a type", () => {
  const cleared = new Set([new URL("lib/replies.js", PAGE).href]);
  /** @type {(module: string, importers: string[]) => void} */
  const follow = (module, importers) => {
    assert.ok(!importers.includes(module), [...importers, module].join(" → ").replaceAll(PAGE.href, ""));
    if (cleared.has(module)) return;
    for (const [, path = ""] of readFileSync(new URL(module), "utf8").matchAll(
      /(?:from |import\()"(\.[^"]+)"/g,
    ))
      follow(new URL(path, module).href, [...importers, module]);
    cleared.add(module);
  };
  follow(new URL("main.js", PAGE).href, []);
  assert.ok(cleared.size > 50);
});
