// The views that show one object: the solution, the pattern, the plot and the code.

import { ask } from "./api.js";
import { announce, brief, button, copy, make } from "./dom.js";
import { get, position } from "./state.js";

/**
 * @import {Basis, Move} from "./api.js"
 * @typedef {object} Explanation
 * @property {"A" | "B" | "draw"} winner
 * @property {string | null} value
 * @property {Basis} basis
 * @property {unknown[]} parts
 * @property {Move | null} move
 * @property {string} [note]
 * @property {(Move & {wins: boolean | null})[]} options
 * @property {boolean} options_truncated
 * @property {string[]} explanation
 */

export const WINNERS = { A: "The player to move wins", B: "The player to move loses", draw: "Neither player can force a win" };

const MEANINGS = {
  computed: "Every position that matters was evaluated.",
  proved: "A checked theorem or certificate covers all sizes.",
  conjectured: "A pattern fits the table, and has no proof.",
};

/** @param {Basis} basis */
export function basisLine(basis) {
  return make("p", { className: "basis" }, make("span", { className: `badge ${basis}` }, basis), ` ${MEANINGS[basis]}`);
}

/** @param {Move} move */
export function moveText({ from, to, copies }) {
  return `${from} → ${copies ? `${copies} copies of ` : ""}${to.join(" + ") || "nothing"}`;
}

/**
 * Lists what is known.
 * @param {[string, string | Node | null | undefined][]} entries
 */
function facts(entries) {
  return make("dl", { className: "facts" },
    ...entries.map(([name, value]) => value && make("div", {}, make("dt", {}, name), make("dd", {}, value))));
}

export async function solve() {
  /** @type {Explanation} */
  const answer = await ask("explain", { position: position() });
  const { move } = answer;
  announce(WINNERS[answer.winner]);
  return [
    make("h2", { id: "verdict", className: `verdict ${answer.winner}` }, WINNERS[answer.winner]),
    facts([
      ["Winning move", move ? moveText(move) + (answer.parts.length > 1 ? ` in part ${move.part + 1}` : "") : answer.note],
      ["Grundy value", answer.value],
    ]),
    basisLine(answer.basis),
    make("h3", {}, "Why"),
    make("div", { className: "reasons" }, ...answer.explanation.filter(Boolean).map(reason)),
  ];
}

/**
 * Styles a line of the explanation by its indentation: a move, a remark or a step.
 * @param {string} line
 */
function reason(line) {
  if (line.startsWith("    ")) return make("p", { className: /\bwins$/.test(line) ? "option wins" : "option" }, line.trim());
  return make("p", { className: line.startsWith(" ") ? "remark" : "step" }, line.trim());
}

export async function pattern() {
  /**
   * @type {{basis: Basis | null, statement: string, reason: string | null, note?: string,
   *   period?: string, preperiod?: string, saltus?: string, cycle?: string[] | null}}
   */
  const found = await ask("pattern", { game: get("game"), outcomes: get("pattern-of") === "outcomes" });
  const cycle = found.cycle?.map((cell) => make("span", { className: cell === "0" || cell === "lose" ? "cell lose" : "cell" }, cell));
  announce(found.statement);
  return [
    make("h2", { id: "statement" }, found.statement),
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

export async function plot() {
  const of = get("plot-of");
  /** @type {{game: string, to: string, basis: Basis, image: string}} */
  const picture = await ask("plot", {
    game: get("game"), to: get("plot-to"), wrap: get("plot-wrap"), heaps: Number(get("plot-heaps")), [of]: true,
  });
  return [
    make("div", { className: "scroller" },
      make("img", { className: "plot", src: picture.image, alt: `The ${of} of ${picture.game} up to ${picture.to}` })),
    basisLine(picture.basis),
    make("a", { href: picture.image, download: "plot.svg" }, "Download as SVG"),
  ];
}

export async function code() {
  const layout = get("layout");
  /** @type {{basis: Basis, source: string}} */
  const program = await ask("emit", {
    game: get("game"), lang: get("lang"), to: get("code-to"), counted: layout !== "lines", sized: layout === "sized",
  });
  const copier = button("Copy the solution", () => copy(copier, program.source), "primary");
  return [
    make("div", { className: "controls" }, copier, basisLine(program.basis)),
    make("pre", { id: "source", tabIndex: 0 }, program.source),
  ];
}
