// A game against the engine. The server judges every move: a click only writes
// the words that a person would type.

import { basisLine } from "./answers.js";
import { ask } from "./api.js";
import { announce, brief, button, find, make, rove } from "./dom.js";
import { get, position, save, set } from "./state.js";

/**
 * @import {Basis} from "./api.js"
 * @import {Page} from "./main.js"
 * @typedef {{game: string, position: string, heaps: string[], splits: boolean, options: string[], options_truncated: boolean}} Pile
 * @typedef {object} Board
 * @property {{by: "you" | "engine", text: string}[]} moves
 * @property {"you" | "engine" | null} winner
 * @property {Basis} basis
 * @property {string[]} rules
 * @property {Pile[]} parts
 * @property {number} hidden_parts
 * @property {string} message
 * @typedef {(move: string) => void} Mover
 * @typedef {{size: bigint, stones: HTMLButtonElement[], element: HTMLElement}} Row
 */

const MOST_STONES = 60;

const hint = find("#hint", HTMLButtonElement);
const undo = find("#undo", HTMLButtonElement);
const restart = find("#restart", HTMLButtonElement);

/**
 * @param {Page} page
 * @param {string[]} moves Of both players, from the start.
 * @returns {Promise<(Node | false)[]>}
 */
export async function play(page, moves = get("moves").split(";").filter(Boolean), hinted = false) {
  /** @type {Board} */
  const board = await ask("play", { position: position(), first: get("first"), moves, hint: hinted });
  const made = board.moves.map((move) => move.text);
  set("moves", made.join(";"));
  save();

  /** @param {string[]} next */
  const go = (next, withHint = false) => page.attempt(async () => page.show(await play(page, next, withHint)));
  /** @type {Mover} */
  const move = (text) => go([...made, text]);
  const yours = board.moves.findLastIndex((turn) => turn.by === "you");
  Object.assign(hint, { disabled: board.winner !== null, onclick: () => go(made, true) });
  Object.assign(undo, { disabled: yours < 0, onclick: () => go(made.slice(0, yours)) });
  restart.onclick = () => go([]);

  const last = board.moves.at(-1);
  // There is always one line of news, so that the stones do not move under the pointer.
  let news = last ? `${last.by === "you" ? "You" : "The engine"} played ${brief(last.text)}.` : "Nobody has moved yet.";
  if (hinted) news = board.message;
  const headline = board.winner ? board.message : "Your move";
  announce(`${news} ${headline}`);
  return [
    make("h2", { id: "turn", tabIndex: -1, className: board.winner ? `verdict ${board.winner === "you" ? "A" : "B"}` : "" }, headline),
    make("p", { className: "note" }, board.rules.join(" ")),
    make("p", { className: "news" }, news),
    make("div", { className: "piles" }, ...board.parts.map((pile, i) => drawPile(board, pile, i + 1, move))),
    board.hidden_parts > 0 && make("p", { className: "note" }, `… and ${board.hidden_parts} more parts.`),
    !board.winner && typedMove(hinted ? "" : board.message, move),
    board.basis === "conjectured" && basisLine(board.basis),
    made.length > 0 && make("h3", {}, "Moves so far"),
    make("ol", { id: "log" }, ...board.moves.map(({ by, text }) =>
      make("li", {}, make("b", {}, by === "you" ? "You" : "Engine"), make("span", {}, brief(text))))),
  ];
}

/**
 * @param {string} example
 * @param {Mover} move
 */
function typedMove(example, move) {
  const input = make("input", { id: "typed", className: "code", required: true, autocomplete: "off", autocapitalize: "off", spellcheck: false });
  /** @param {SubmitEvent} event */
  const onsubmit = (event) => {
    event.preventDefault();
    move(input.value);
  };
  return make("form", { className: "controls", onsubmit },
    make("label", { className: "wide" }, example || "Type a move.", input), make("button", {}, "Play"));
}

/**
 * @param {Board} board
 * @param {Pile} pile
 * @param {number} part From 1.
 * @param {Mover} move
 */
function drawPile(board, pile, part, move) {
  const rows = pile.heaps.map((heap) => drawRow(BigInt(heap), pile.options.length > 0));
  const mixed = board.parts.some((other) => other.game !== pile.game);
  /** @type {Mover} */
  const moveHere = (text) => move(`${text} in part ${part}`);
  const actions = make("div", { className: "actions" });
  rove(rows.map((row) => row.stones).filter((stones) => stones.length > 0));
  if (pile.options.length > 0 && rows.length > 0) {
    if (rows.length > 1) chooseFromRows(rows, actions, moveHere);
    else if (pile.splits) chooseAnywhere(rows[0], actions, moveHere, pile.options.some((text) => !text.includes("(take")));
    else takeAtOnce(rows[0], actions, moveHere);
  }
  return make("section", { className: "pile", ariaLabel: `Part ${part}` },
    make("h3", {}, board.parts.length > 1 && make("small", {}, `Part ${part}`), mixed && make("small", {}, pile.game), brief(pile.position)),
    ...rows.map((row) => row.element),
    actions,
    pile.options.length > 0 && make("details", { open: rows.length === 0 },
      make("summary", {}, pile.options_truncated ? "Some of the moves" : "All the moves"),
      make("div", { className: "chips" }, ...pile.options.map((text) => button(brief(text.replace(/ in part \d+$/, "")), () => move(text), "code")))));
}

/**
 * Draws a heap, or the end of a large one.
 * @param {bigint} size
 * @param {boolean} enabled
 * @returns {Row}
 */
function drawRow(size, enabled) {
  const shown = size > MOST_STONES ? MOST_STONES / 2 : Number(size);
  const before = size - BigInt(shown);
  const stones = Array.from({ length: shown }, (_, i) =>
    make("button", { type: "button", className: "stone", disabled: !enabled, ariaLabel: brief(`Stone ${before + BigInt(i + 1)} of ${size}`) }));
  const remark = size === 0n ? "empty" : before > 0n && `${brief(String(before))} +`;
  return { size, stones, element: make("div", { className: "stones" }, remark && make("span", {}, remark), ...stones) };
}

/**
 * A stone stands for itself and all after it.
 * @param {Row} row
 * @param {(count: number) => void} onclick
 */
function takeFromEnd(row, onclick) {
  row.element.classList.add("from-end");
  row.stones.forEach((stone, i) => {
    const count = row.stones.length - i;
    stone.ariaLabel = `Take ${count}`;
    stone.dataset.count = String(count);
    stone.onclick = () => onclick(count);
  });
}

/**
 * @param {Row} row
 * @param {HTMLElement} actions
 * @param {Mover} move
 */
function takeAtOnce(row, actions, move) {
  takeFromEnd(row, (count) => move(`take ${count}`));
  actions.append(make("span", { className: "note" }, "Click a stone to take it and all after it."));
}

/**
 * @param {Row[]} rows
 * @param {HTMLElement} actions
 * @param {Mover} move
 */
function chooseFromRows(rows, actions, move) {
  const counts = rows.map(() => 0);
  const take = button("Take the chosen stones", () => {
    const changed = counts.flatMap((count, i) => (count > 0 ? [`take ${count} from ${i + 1}`] : []));
    move(changed.length === 1 ? changed[0] : `leave ${rows.map((row, i) => row.size - BigInt(counts[i])).join(",")}`);
  }, "primary");
  rows.forEach((row, i) => takeFromEnd(row, (count) => {
    counts[i] = counts[i] === count ? 0 : count;
    row.stones.forEach((stone, j) => (stone.ariaPressed = String(row.stones.length - j <= counts[i])));
    take.disabled = !counts.some(Boolean);
  }));
  take.disabled = true;
  actions.append(take, make("span", { className: "note" }, "Choose stones in one row or more."));
}

/**
 * The stones that stay fall into heaps where the chosen ones were.
 * @param {Row} row
 * @param {HTMLElement} actions
 * @param {Mover} move
 * @param {boolean} splitsAlone Whether a move may take nothing.
 */
function chooseAnywhere(row, actions, move, splitsAlone) {
  const before = row.size - BigInt(row.stones.length);
  const chosen = () => row.stones.flatMap((stone, i) => (stone.ariaPressed === "true" ? [before + BigInt(i)] : []));
  const take = button("Take the chosen stones", () => {
    const ends = [-1n, ...chosen(), row.size];
    move(`leave ${ends.slice(1).map((end, i) => end - ends[i] - 1n).filter(Boolean).join(" + ") || "0"}`);
  }, "primary");
  const split = button("Split before it", () => move(`leave ${chosen()[0]} + ${row.size - chosen()[0]}`));
  split.hidden = !splitsAlone;
  const update = () => {
    take.disabled = chosen().length === 0;
    split.disabled = chosen().length !== 1 || chosen()[0] === 0n;
  };
  for (const stone of row.stones) {
    stone.ariaPressed = "false";
    stone.onclick = () => {
      stone.ariaPressed = String(stone.ariaPressed !== "true");
      update();
    };
  }
  update();
  actions.append(take, split, make("span", { className: "note" }, "Choose stones anywhere in the row."));
}
