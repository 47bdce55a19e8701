// The table and the grid. Choosing a cell shows its options.

import { basisLine, moveText, WINNERS } from "./answers.js";
import { ask, Failure } from "./api.js";
import { announce, brief, make, reveal, rove } from "./dom.js";
import { get, save, set } from "./state.js";

/**
 * @import {Basis} from "./api.js"
 * @import {Explanation} from "./answers.js"
 * @import {Page} from "./main.js"
 * @typedef {string | null} Cell A value, "win", "lose" or "draw"; null is no position.
 * @typedef {{from: string, basis: Basis, values?: Cell[], outcomes?: Cell[], rows?: Cell[][]}} Table
 */

const MOST_CELLS = 5000;

/** @param {Page} page */
export async function table(page) {
  return show(page, { game: get("game"), from: get("table-from"), to: get("table-to") }, get("table-of"));
}

/** @param {Page} page */
export async function grid(page) {
  return show(page, { game: get("game"), to: get("grid-to"), heaps: 2 }, get("grid-of"));
}

/**
 * @param {Page} page
 * @param {object} box The keys that say which cells there are.
 * @param {string} of
 */
async function show(page, box, of) {
  /** @type {Table} */
  const table = await ask("table", { ...box, [of]: true });
  const rows = table.rows ?? [table.values ?? table.outcomes ?? []];
  if (rows.length * rows[0].length > MOST_CELLS) {
    throw new Failure({ error: `This view shows at most ${MOST_CELLS} cells. The plot has room for more.`, kind: "bad input" });
  }
  /** @param {number} offset */
  const heap = (offset) => String(BigInt(table.from) + BigInt(offset));
  const detail = make("div", { id: "detail" }, make("p", { className: "note" }, "Choose a cell to see its moves."));
  const buttons = rows.map((row, y) => row.map((cell, x) => cellButton(cell, table.rows ? `${heap(y)} ${heap(x)}` : heap(x))));
  const all = buttons.flat();
  for (const cell of all) {
    cell.onclick = ({ isTrusted }) => page.attempt(async () => {
      await choose(cell, all, detail, box);
      if (isTrusted) reveal(detail); // and not when a link chooses the cell
    });
  }
  const chosen = all.find((cell) => cell.value === get("cell"));
  rove(buttons, chosen);
  if (chosen) setTimeout(() => chosen.click());

  const cells = table.rows
    ? make("div", { className: "scroller" }, make("table", { className: "grid" },
      make("tr", {}, make("td"), ...rows[0].map((_, x) => make("th", { scope: "col" }, brief(heap(x))))),
      ...buttons.map((row, y) => make("tr", {}, make("th", { scope: "row" }, brief(heap(y))), ...row.map((cell) => make("td", {}, cell))))))
    : make("div", { className: "tiles" }, ...all.map((cell) => make("div", {}, make("small", {}, brief(cell.value)), cell)));
  return [legend(all), make("div", { className: "beside" }, cells, detail), basisLine(table.basis)];
}

/**
 * @param {Cell} cell
 * @param {string} numbers
 */
function cellButton(cell, numbers) {
  const outcome = cell === null ? "none" : cell === "0" || cell === "lose" ? "lose" : cell === "draw" ? "draw" : "win";
  const text = { win: "W", lose: "L", draw: "D" }[cell ?? ""] ?? brief(cell ?? "·");
  return make("button", { type: "button", className: `cell ${outcome}`, value: numbers, ariaLabel: `${numbers}: ${cell ?? "no position"}` }, text);
}

/** @param {HTMLElement[]} cells */
function legend(cells) {
  const keys = Object.entries({ lose: "the player to move loses", win: "wins", draw: "draw", none: "no position" });
  return make("p", { className: "legend" }, ...keys.map(([outcome, text]) =>
    cells.some((cell) => cell.classList.contains(outcome)) && make("span", {}, make("i", { className: `cell ${outcome}` }), text)));
}

/**
 * Lists the options of a cell, and outlines the cells that they lead to.
 * @param {HTMLButtonElement} chosen
 * @param {HTMLButtonElement[]} cells
 * @param {HTMLElement} detail
 * @param {object} box
 */
async function choose(chosen, cells, detail, box) {
  set("cell", chosen.value);
  save();
  /** @type {Explanation} */
  const answer = await ask("explain", { game: get("game"), position: chosen.value });
  const numbers = chosen.value.split(" ");
  /** @type {{cells: string[]}} */
  const reach = await ask("reach", { ...box, position: chosen.value });
  const reached = new Set(reach.cells.map((cell) => cell.replaceAll(",", " ")));
  const winnersFirst = answer.options.toSorted((a, b) => Number(b.wins ?? 0.5) - Number(a.wins ?? 0.5));
  for (const cell of cells) {
    cell.ariaPressed = String(cell === chosen);
    cell.classList.toggle("reached", reached.has(cell.value));
  }
  announce(WINNERS[answer.winner]);
  detail.replaceChildren(
    make("h3", {}, `Position ${brief(numbers.join(", "))}`),
    make("p", {}, `${WINNERS[answer.winner]}.`, answer.options.length === 0 && !answer.options_truncated && " There is no move."),
    make("ul", { className: "options" },
      ...winnersFirst.map((move) => make("li", { className: move.wins ? "option wins" : "option" },
        `${answer.parts.length > 1 ? `heap ${move.part + 1}: ` : ""}${brief(moveText(move))}  ${move.wins === null ? "draws" : move.wins ? "wins" : "loses"}`)),
      answer.options_truncated && make("li", { className: "option" }, "… and more")));
}
