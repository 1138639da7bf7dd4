import common from "../../e2e/eslint.config.js";

/** @param {string[]} names */
const readonly = (...names) => Object.fromEntries(names.map((name) => [name, "readonly"]));

export default [
  ...common,
  {
    files: ["*.js"],
    languageOptions: { globals: readonly("console", "fetch", "process", "URL", "URLSearchParams") },
  },
  { files: ["page/*.js"], languageOptions: { globals: readonly("document", "fetch", "location") } },
];
