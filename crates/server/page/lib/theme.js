// Light or dark: the system's choice until the reader makes one.

const HUES = 12;
const system = matchMedia("(prefers-color-scheme: dark)");

/**
 * The colour of a side or a series.
 * @param {number} place
 */
export function hue(place) {
  return `var(--hue-${place % HUES})`;
}

/**
 * What a CSS colour comes to at an element. A canvas knows no variables.
 * @param {HTMLElement} element
 * @param {string} colour
 */
export function resolved(element, colour) {
  element.style.caretColor = colour;
  return getComputedStyle(element).caretColor;
}

/**
 * A browser may forbid storage or have no room, and the choice then lasts for this visit.
 * @param {(storage: Storage) => string | null | void} use
 */
function inStorage(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

/** @param {HTMLElement} toggle */
export function themeSwitch(toggle) {
  let chosen = inStorage((storage) => storage.getItem("theme"));
  const isDark = () => (chosen ? chosen === "dark" : system.matches);
  const apply = () => {
    document.documentElement.style.colorScheme = isDark() ? "dark" : "light";
    toggle.ariaPressed = String(isDark());
    dispatchEvent(new Event("themechange"));
  };
  toggle.addEventListener("click", () => {
    const theme = (chosen = isDark() ? "light" : "dark");
    inStorage((storage) => storage.setItem("theme", theme));
    apply();
  });
  system.addEventListener("change", apply);
  apply();
}
