// index.html loads uPlot as a classic script, and the tests put axe into the page in the same way.
/// <reference types="uplot" />
declare const axe: typeof import("axe-core");

// Browsers have it, and TypeScript's library does not yet.
interface JSON {
  rawJSON(text: string): unknown;
}
