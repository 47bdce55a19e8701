// The state of the page is the values of its named fields. The URL holds those
// that differ from the defaults, after the #, which a browser sends to nobody.

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */

export const RULES = "rules.py";

/** @type {Map<string, Field>} */
const fields = new Map();
for (const field of /** @type {NodeListOf<Field>} */ (document.querySelectorAll("main [name]"))) {
  field.autocomplete = "off";
  fields.set(field.name, field);
}

/** @param {Field} field */
function initial(field) {
  if (field instanceof HTMLSelectElement) return field.options[0].value;
  return field.dataset.default ?? field.defaultValue;
}

/** @param {string} name */
export function get(name) {
  const field = /** @type {Field} */ (fields.get(name));
  if (field instanceof HTMLInputElement && field.type === "checkbox") return field.checked ? "1" : "";
  return field.value;
}

/**
 * @param {string} name
 * @param {string} value
 */
export function set(name, value) {
  const field = /** @type {Field} */ (fields.get(name));
  if (field instanceof HTMLInputElement && field.type === "checkbox") field.checked = value !== "";
  else field.value = value;
  if (field instanceof HTMLSelectElement && field.selectedIndex < 0) field.selectedIndex = 0;
}

/** @param {string} text The part of a link after its #. */
export function load(text = location.hash.slice(1)) {
  const saved = new URLSearchParams(text);
  for (const [name, field] of fields) {
    if (saved.has(name) || !isBulk(name)) set(name, saved.get(name) ?? initial(field));
  }
}

/**
 * A judge's input may be too long for a URL. It then stays in its field.
 * @param {string} name
 */
function isBulk(name) {
  return name === "input" && get(name).length > 50_000;
}

/** Loads what was last typed if the page is reloaded, since the URL waits for a pause in the typing. */
export function restore() {
  const [entry] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  load((entry?.type === "reload" ? sessionStorage.getItem("draft") : null) ?? undefined);
}

export function keepDraft() {
  sessionStorage.setItem("draft", encode(true));
}

/**
 * The game and the position are always there, so that a link outlives a change of the defaults.
 * @param {boolean} whole Whether to include rules that the game does not use.
 */
function encode(whole) {
  const saved = new URLSearchParams();
  for (const [name, field] of fields) {
    const changed = get(name) !== initial(field) && !isBulk(name);
    if (name === "rules" ? usesRules() || whole && changed : name === "game" || name === "position" || changed) saved.set(name, get(name));
  }
  return String(saved);
}

/** @param {boolean} step Whether Back should return to the state before. */
export function save(step = false) {
  keepDraft();
  const hash = `#${encode(true)}`;
  if (hash !== location.hash) history[step ? "pushState" : "replaceState"](null, "", hash);
}

/** Returns a link for someone else. */
export function link() {
  return new URL(`#${encode(false)}`, location.href).href;
}

export function usesRules() {
  return /rules\.(py|star)/.test(`${get("game")} ${get("position")}`);
}

/**
 * Returns the label of the field in view that fills a key of the request.
 * @param {string} key
 */
export function labelOf(key) {
  const field = [...fields.values()].find((field) => field.dataset.key === key && field.checkVisibility());
  const words = [...field?.labels?.[0].childNodes ?? []].filter((node) => node instanceof Text).map((node) => node.data);
  return field && `“${words.join("").split(":")[0].trim()}”`;
}

/** Returns the keys that every request has. */
export function common() {
  return { rules: usesRules() ? get("rules") : "", misere: get("misere") !== "", conjecture: get("conjecture") !== "" };
}

export function position() {
  return { game: get("game"), position: get("position") };
}

/** Returns the game's name as the name of a file. */
export function fileName() {
  return get("game").trim().replace(/\.(py|star)$/, "").replace(/[^\p{L}\p{N}.]+/gu, "-").replace(/^[-.]+|[-.]+$/g, "").slice(0, 60) || "game";
}
