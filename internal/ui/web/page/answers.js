// The views that show one object: the solution, the plot and the code.

import { ask } from "./api.js";
import { announce, copy, download, handOver, make } from "./dom.js";
import { fileName, get, position } from "./state.js";

/**
 * @import {Basis, Move} from "./api.js"
 * @import {Page} from "./main.js"
 * @typedef {object} Explanation
 * @property {"A" | "B" | "draw"} winner
 * @property {string | null} value
 * @property {Basis} basis
 * @property {unknown[]} parts
 * @property {Move | null} move
 * @property {string} [take] What the winning move takes.
 * @property {string} [note]
 * @property {string} [warning]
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
export function moveText({ from, to, copies, take, at }) {
  const change = `${from} → ${copies ? `${copies} copies of ` : ""}${to.join(" + ") || "nothing"}`;
  return take ? `Take ${take}: ${change}` : at?.length ? `At ${at.join(" and ")}: ${change}` : change;
}

/**
 * Lists what is known.
 * @param {[string, string | Node | null | undefined][]} entries
 */
export function facts(entries) {
  return make("dl", { className: "facts" },
    ...entries.map(([name, value]) => value && make("div", {}, make("dt", {}, name), make("dd", {}, value))));
}

export async function solve() {
  /** @type {Explanation} */
  const answer = await ask("explain", position());
  const { move } = answer;
  announce(WINNERS[answer.winner]);
  return [
    make("h2", { id: "verdict", className: `verdict ${answer.winner}` }, WINNERS[answer.winner]),
    facts([
      ["Winning move", move ? moveText({ ...move, take: answer.take }) + (answer.parts.length > 1 ? ` in part ${move.part + 1}` : "") : answer.note],
      ["Grundy value", answer.value],
    ]),
    answer.warning && make("p", { className: "fault" }, answer.warning),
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

/** @param {Page} page */
export async function plot(page) {
  const of = get("plot-of");
  const keys = { game: get("game"), to: get("plot-to"), wrap: get("plot-wrap"), heaps: get("plot-heaps"), [of]: true };
  /** @type {{game: string, to: string, basis: Basis, image: string}} */
  const picture = await ask("plot", keys);
  const name = `${fileName()}-${of}`;
  return [
    make("img", { className: "plot", src: picture.image, alt: `The ${of} of ${picture.game} up to ${picture.to}` }),
    basisLine(picture.basis),
    make("div", { className: "controls" },
      handOver("Download as SVG", () => download(`${name}.svg`, picture.image)),
      handOver("Download as PNG", () => page.attempt(async () => download(`${name}.png`, (await ask("plot", { ...keys, format: "png" })).image)))),
  ];
}

export async function code() {
  const layout = get("layout");
  const names = Object.fromEntries(["game", "lang", "print", "words", "header", "case", "until"].map((name) => [name, get(name)]));
  return submission(await ask("emit", { ...names, to: get("code-to"), counted: layout === "counted" || layout === "sized", sized: layout.startsWith("sized") }));
}

/** @param {{language: string, basis: Basis, source: string}} program */
export function submission({ language, basis, source }) {
  // A judge wants Java's class to be Main, and Java wants its file named for the class.
  const name = language === "java" ? "Main.java" : `${fileName()}-solution.${language === "python" ? "py" : "cpp"}`;
  return [
    make("div", { className: "controls" },
      handOver("Copy the solution", (button) => copy(button, source), "primary"),
      handOver("Download", () => download(name, `data:text/plain;charset=utf-8,${encodeURIComponent(source)}`)),
      basisLine(basis)),
    make("pre", { id: "source", tabIndex: 0 }, source),
  ];
}
