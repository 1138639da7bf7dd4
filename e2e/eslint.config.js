// Paths are from the repository's root, where `npm run lint` starts ESLint.

import js from "@eslint/js";
import globals from "globals";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"];

export default [
  { ignores: ["**/vendor/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-properties": [
        "error",
        ...markup.map((property) => ({ property, message: "Use h() and fill()." })),
      ],
    },
  },
  {
    files: ["crates/server/page/**/*.js"],
    languageOptions: { globals: { ...globals.browser, uPlot: "readonly" } },
  },
  { files: ["k6/*.js"], languageOptions: { globals: { __ENV: "readonly" } } },
  // Tests hand functions to the browser.
  {
    files: ["e2e/**/*.js"],
    languageOptions: { globals: { ...globals.node, ...globals.browser, axe: "readonly" } },
  },
];
