// The view of what holds at every size: a pattern, or a misère quotient.

import { basisLine, facts } from "./answers.js";
import { ask } from "./api.js";
import { announce, brief, make } from "./dom.js";
import { get } from "./state.js";

/**
 * @import {Basis} from "./api.js"
 * @typedef {object} Pattern
 * @property {"values" | "outcomes"} of
 * @property {Basis | null} basis
 * @property {string} statement
 * @property {string | null} reason
 * @property {string} [note]
 * @property {string} [period]
 * @property {string} [preperiod]
 * @property {string} [saltus]
 * @property {string[] | null} [cycle]
 * @typedef {object} Quotient
 * @property {string} statement
 * @property {string} presentation
 * @property {string[]} losing_elements
 * @property {(string | null)[]} images
 * @property {string | null} preperiod
 * @property {Basis} basis
 * @property {string} [note]
 */

/** A statement of values that is longer than this is compared with that of who wins. */
const PLAIN_LENGTH = 100;
const MOST_IMAGES = 600;

export async function pattern() {
  const of = get("pattern-of");
  const keys = { game: get("game"), to: get("pattern-to") };
  if (of === "quotient") return quotient(await ask("quotient", keys));
  /** @type {Pattern} */
  let found = await ask("pattern", { ...keys, outcomes: of === "outcomes" });
  if (of === "simplest" && found.basis && (found.of === "outcomes" || found.statement.length > PLAIN_LENGTH)) {
    /** @type {Pattern} */
    const other = await ask("pattern", { ...keys, outcomes: true });
    if (other.basis && other.statement.length < found.statement.length) found = other;
  }
  return statement(found);
}

/**
 * @param {Pattern} found
 * @param {"h2" | "p"} tag
 */
export function statement(found, tag = "h2") {
  const cycle = found.cycle?.map((cell) => make("span", { className: cell === "0" || cell === "lose" ? "cell lose" : "cell" }, cell));
  announce(found.statement);
  return [
    make(tag, { id: "statement" }, found.statement),
    facts([
      ["Period", found.period && brief(found.period)],
      ["From heap", found.preperiod],
      ["Saltus", found.saltus === "0" ? null : found.saltus],
      ["Cycle", cycle && make("div", { className: "cycle" }, ...cycle)],
    ]),
    found.basis && basisLine(found.basis),
    found.reason && make("p", {}, found.reason),
    found.note && make("p", { className: "note" }, found.note),
  ];
}

/** @param {Quotient} found */
function quotient(found) {
  const losing = new Set(found.losing_elements);
  const images = found.images.slice(0, MOST_IMAGES).map((image, heap) => make("div", {},
    make("small", {}, String(heap)), make("span", { className: image !== null && losing.has(image) ? "cell lose" : "cell" }, image ?? "·")));
  let rest = found.preperiod && `Heaps ${found.preperiod} to ${found.images.length - 1} then repeat for ever.`;
  if (images.length < found.images.length) rest = `The first ${MOST_IMAGES} are shown.`;
  announce(found.statement);
  return [
    make("h2", { id: "statement" }, found.statement),
    make("p", {}, "Whoever moves last loses. Multiply the images of the heaps: the player to move loses exactly when the product is a losing element."),
    facts([["Monoid", found.presentation], ["Losing elements", found.losing_elements.join(", ") || "none"]]),
    make("h3", {}, "The image of each heap"),
    make("div", { className: "tiles images" }, ...images),
    rest && make("p", { className: "note" }, rest),
    basisLine(found.basis),
    found.note && make("p", { className: "note" }, found.note),
  ];
}
