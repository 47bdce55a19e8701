// A game against the engine. The server judges every move: a click only writes
// the words that a person would type.

import { basisLine } from "./answers.js";
import { ask } from "./api.js";
import { drawDiagram } from "./diagram.js";
import { announce, brief, button, find, make, reveal } from "./dom.js";
import { get, position, save, set } from "./state.js";
import { drawStones } from "./stones.js";

/**
 * @import {Basis} from "./api.js"
 * @import {Diagram} from "./diagram.js"
 * @import {Page} from "./main.js"
 * @import {Gestures} from "./stones.js"
 * @typedef {object} Pile
 * @property {string} game
 * @property {string} position
 * @property {string} [caption]
 * @property {string[]} options
 * @property {boolean} options_truncated
 * @property {{heap: string, shown: number}[]} rows
 * @property {Gestures} legal
 * @property {Diagram} [diagram]
 * @property {string[][]} [picks]
 * @property {Gestures & {spots: string[]}} [hint]
 * @typedef {object} Board
 * @property {{by: "you" | "engine", text: string}[]} moves
 * @property {"you" | "engine" | null} winner
 * @property {Basis} basis
 * @property {string[]} rules
 * @property {Pile[]} parts
 * @property {number} hidden_parts
 * @property {string} message
 * @typedef {(move: string) => void} Mover
 */

const hint = find("#hint", HTMLButtonElement);
const undo = find("#undo", HTMLButtonElement);
const restart = find("#restart", HTMLButtonElement);

/** @type {Map<string, string>} The moves of each game that has been left, by how it began. */
const games = new Map();
let setup = "";

/**
 * Puts the moves aside when the game begins in another way, and brings back those of that beginning.
 * @param {boolean} loaded Whether the moves came with the beginning, from a link.
 */
export function recallMoves(loaded = false) {
  const now = ["game", "position", "first"].map((name) => get(name).trim().split(/\s+/).join(" ")).join("\n");
  if (!loaded && now !== setup) {
    games.set(setup, get("moves"));
    set("moves", games.get(now) ?? "");
  }
  setup = now;
}

/** @param {string[]} moves One of which may have a semicolon, in a string of the rules. */
function pack(moves) {
  return moves.map((move) => move.replaceAll("%", "%25").replaceAll(";", "%3B")).join(";");
}

/** @param {string} text */
function unpack(text) {
  return text.split(";").filter(Boolean).map((move) => move.replaceAll("%3B", ";").replaceAll("%25", "%"));
}

// The second tap of a double tap lands on whatever the first has put under the finger.
let lastTap = { timeStamp: -Infinity, x: 0, y: 0 };
let repeated = false;
addEventListener("click", (tap) => {
  repeated = tap.detail > 0 && tap.timeStamp - lastTap.timeStamp < 500 && Math.hypot(tap.x - lastTap.x, tap.y - lastTap.y) < 12;
  if (tap.detail > 0) lastTap = tap;
}, { capture: true });

/**
 * @param {Page} page
 * @param {string[]} moves Of both players, from the start.
 * @returns {Promise<(Node | false)[]>}
 */
export async function play(page, moves = unpack(get("moves")), hinted = false) {
  /** @param {string[]} next */
  const go = (next, withHint = false) => page.attempt(async () => {
    page.show(await play(page, next, withHint));
    for (const news of document.querySelectorAll("#result .verdict, #result .hinted")) reveal(news);
  });
  restart.onclick = () => go([]); // even if the moves cannot be replayed
  if (pack(moves) === get("moves")) hint.onclick = undo.onclick = null;

  /** @type {Board} */
  const board = await ask("play", { ...position(), first: get("first"), moves, hint: hinted });
  const made = board.moves.map((move) => move.text);
  set("moves", pack(made));
  save();

  /** @type {Mover} */
  const move = (text) => {
    if (!repeated && !page.busy()) go([...made, text]);
  };
  const yours = board.moves.findLastIndex((turn) => turn.by === "you");
  Object.assign(hint, { disabled: board.winner !== null, onclick: () => go(made, true) });
  Object.assign(undo, { disabled: yours < 0, onclick: () => go(made.slice(0, yours)) });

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
  const mixed = board.parts.some((other) => other.game !== pile.game);
  /** @type {Mover} */
  const moveHere = (text) => move(`${text} in part ${part}`);
  const drawn = pile.diagram ? drawDiagram(pile, pile.diagram, moveHere) : drawStones(pile, moveHere);
  const clickable = (pile.picks?.length ?? 0) + pile.legal.takes.length + pile.legal.cuts.length > 0;
  return make("section", { className: "pile", ariaLabel: `Part ${part}` },
    make("h3", {}, board.parts.length > 1 && make("small", {}, `Part ${part}`), mixed && make("small", {}, pile.game), !pile.diagram && brief(pile.position)),
    pile.caption && make("p", { className: "note" }, pile.caption),
    ...drawn,
    pile.options.length > 0 && make("details", { open: !clickable },
      make("summary", {}, pile.options_truncated ? "Some of the moves" : "All the moves"),
      make("div", { className: "chips" }, ...pile.options.map((text) => button(brief(text.replace(/ in part \d+$/, "")), () => move(text), "code")))));
}
