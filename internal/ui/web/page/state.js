// The state of the page is the values of its named fields. The URL holds those
// that differ from the defaults, after the #, which a browser sends to nobody.

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Field */

export const RULES = "rules.star";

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

export function load() {
  const saved = new URLSearchParams(location.hash.slice(1));
  for (const [name, field] of fields) set(name, saved.get(name) ?? initial(field));
}

/** The game and the position are always saved, so that a link outlives a change of the defaults. */
export function save() {
  const saved = new URLSearchParams();
  for (const [name, field] of fields) {
    const wanted = name === "rules" ? usesRules() : name === "game" || name === "position" || get(name) !== initial(field);
    if (wanted) saved.set(name, get(name));
  }
  history.replaceState(null, "", `#${saved}`);
}

export function usesRules() {
  return `${get("game")} ${get("position")}`.includes(RULES);
}

/** Returns the keys that every request has. */
export function common() {
  return { rules: usesRules() ? get("rules") : "", misere: get("misere") !== "", conjecture: get("conjecture") !== "" };
}

/** Returns the game and the position, as the command line takes them. */
export function position() {
  return `${get("game")} ${get("position")}`;
}
