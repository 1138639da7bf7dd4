// Lays a sheet's panels out on Grafana's grid.

import "@fontsource/inter/latin-400.css";
import "@fontsource/inter/latin-500.css";
import "@fontsource/inter/greek-400.css";
import "@fontsource/inter/greek-500.css";
import { ThemeContext } from "@grafana/data";
import { GlobalStyles, PanelChrome } from "@grafana/ui";
import { createElement as h } from "react";
import { createRoot } from "react-dom/client";
import { theme } from "./frames.js";
import { visualize } from "./panels.js";

/** @import { Sheet } from "../types.js" */

const [COLUMNS, ROW, GAP, MARGIN] = [24, 30, 8, 16];

/** @param {Sheet} sheet */
function layOut({ title, span, panels }) {
  const column = (document.documentElement.clientWidth - 2 * MARGIN + GAP) / COLUMNS;
  const cells = panels.map((panel) => {
    const { x, y, w, h: rows } = panel.gridPos;
    const chrome = h(PanelChrome, {
      title: panel.title,
      description: panel.description,
      padding: panel.type === "stat" ? "none" : "md",
      width: Math.round(w * column - GAP),
      height: rows * (ROW + GAP) - GAP,
      children: (/** @type {number} */ width, /** @type {number} */ height) =>
        visualize(panel, span, { width, height }),
    });
    return h("div", { style: { gridArea: `${y + 1} / ${x + 1} / span ${rows} / span ${w}` } }, chrome);
  });
  const grid = { display: "grid", grid: `auto-flow ${ROW}px / repeat(${COLUMNS}, minmax(0, 1fr))`, gap: GAP };
  return h(
    "main",
    { style: { padding: MARGIN, background: theme.colors.background.canvas } },
    h("h1", { style: { ...theme.typography.h4, marginBottom: 12 } }, title),
    h("div", { style: grid }, ...cells),
  );
}

async function draw() {
  const sheet = await (await fetch(`sheets/${location.search.slice(1)}`)).json();
  // A canvas does not wait for its font.
  await Promise.all([...document.fonts].map((font) => font.load()));
  const root = createRoot(/** @type {HTMLElement} */ (document.getElementById("sheet")));
  root.render(h(ThemeContext.Provider, { value: theme }, h(GlobalStyles), layOut(sheet)));
}

draw();
