// Heaps as rows of stones. Only the gestures that the server lists can be made.

import { brief, button, make, rove } from "./dom.js";

/**
 * @import {Mover, Pile} from "./board.js"
 * @typedef {{takes: number[][], cuts: [number, number][], reach: number}} Gestures
 * @typedef {{size: bigint, before: bigint, stones: HTMLButtonElement[], element: HTMLElement}} Row
 */

/**
 * @param {Pile} pile
 * @param {Mover} move
 */
export function drawStones({ rows: heaps, legal, hint }, move) {
  const rows = heaps.map(({ heap, shown }, i) => drawRow(BigInt(heap), shown, heaps.length > 1 ? `Heap ${i + 1}` : ""));
  /** @type {(Node | false)[]} */
  let controls = [];
  if (legal.cuts.length > 0) controls = legal.reach > 0 ? markACell(rows[0], legal.reach, move) : cutTheRow(rows[0], legal.cuts, move);
  else if (legal.takes.length > 0) controls = rows.length > 1 ? chooseFromRows(rows, legal.takes, move) : takeAtOnce(rows[0], legal.takes, move);
  for (const stone of hint ? hinted(rows, hint) : []) stone.classList.add("hinted");
  rove(rows.map((row) => row.stones.filter((stone) => !stone.disabled)).filter((stones) => stones.length > 0));
  return [...rows.map((row) => row.element), make("div", { className: "actions" }, ...controls)];
}

/**
 * Returns the stones that a hint takes, splits off or marks.
 * @param {Row[]} rows
 * @param {Gestures} hint
 */
function hinted(rows, { takes, cuts, reach }) {
  if (cuts.length === 0) return (takes[0] ?? []).flatMap((count, i) => rows[i].stones.slice(rows[i].stones.length - count));
  const [first, count] = cuts[0];
  const { stones } = rows[0];
  if (reach > 0) return stones.filter((_, i) => String(around(rows[0], i, reach)) === String(cuts[0])).slice(0, 1);
  return stones.slice(first, count > 0 ? first + count : undefined);
}

/**
 * Draws a heap, or the end of a large one. Its stones are off until a gesture claims them.
 * @param {bigint} size
 * @param {number} shown
 * @param {string} title
 * @returns {Row}
 */
function drawRow(size, shown, title) {
  const before = size - BigInt(shown);
  const stones = Array.from({ length: shown }, (_, i) =>
    make("button", { type: "button", className: "stone", disabled: true, ariaLabel: brief(`Stone ${before + BigInt(i + 1)} of ${size}`) }));
  const remark = size === 0n ? "empty" : before > 0n && `${brief(String(before))} +`;
  const line = make("div", { className: "stones" }, remark && make("span", {}, remark), ...stones);
  const element = make("div", { className: "heap" }, title && make("h4", {}, `${title}: ${brief(String(size))}`), line);
  return { size, before, stones, element };
}

/** @param {string} text */
function note(text) {
  return make("span", { className: "note", role: "status" }, text);
}

/**
 * Lets a stone stand for itself and all after it.
 * @param {Row} row
 * @param {(count: number) => boolean} offered
 * @param {(count: number) => void} onclick
 */
function fromEnd(row, offered, onclick) {
  row.element.classList.add("from-end");
  row.stones.forEach((stone, i) => {
    const count = row.stones.length - i;
    Object.assign(stone, { ariaLabel: `Take ${count}`, disabled: !offered(count), onclick: () => onclick(count) });
    stone.dataset.count = String(count);
  });
}

/**
 * @param {Row} row
 * @param {(place: number) => boolean} chosen
 */
function press(row, chosen) {
  row.stones.forEach((stone, i) => (stone.ariaPressed = String(chosen(i))));
}

/**
 * @param {Row} row
 * @param {number[][]} takes
 * @param {Mover} move
 */
function takeAtOnce(row, takes, move) {
  fromEnd(row, (count) => takes.some(([legal]) => legal === count), (count) => move(`take ${count}`));
  return [note("Click a stone to take it and all after it.")];
}

/**
 * @param {Row[]} rows
 * @param {number[][]} takes
 * @param {Mover} move
 */
function chooseFromRows(rows, takes, move) {
  const counts = rows.map(() => 0);
  const advice = note("Choose stones in one heap or more.");
  const take = button("Take the chosen stones", () => {
    const changed = counts.flatMap((count, i) => (count > 0 ? [`take ${count} from ${i + 1}`] : []));
    move(changed.length === 1 ? changed[0] : `leave ${rows.map((row, i) => row.size - BigInt(counts[i])).join(",")}`);
  }, "primary");
  rows.forEach((row, i) => fromEnd(row, (count) => takes.some((legal) => legal[i] === count), (count) => {
    counts[i] = counts[i] === count ? 0 : count;
    press(row, (place) => row.stones.length - place <= counts[i]);
    take.disabled = !takes.some((legal) => String(legal) === String(counts));
    advice.textContent = take.disabled && counts.some(Boolean) ? `The rules do not let you take ${counts.filter(Boolean).join(" and ")}.` : "";
  }));
  take.disabled = true;
  return [take, advice];
}

/**
 * Writes the move that leaves the stones on either side of a cut.
 * @param {Row} row
 * @param {[number, number]} cut
 */
function leaving(row, [first, count]) {
  const sides = [row.before + BigInt(first), BigInt(row.stones.length - first - count)];
  return `leave ${sides.filter(Boolean).join(" + ") || "0"}`;
}

/**
 * Returns the cut that a mark makes, which uses up the cells around it.
 * @param {Row} row
 * @param {number} place
 * @param {number} reach
 * @returns {[number, number]}
 */
function around(row, place, reach) {
  const first = row.before > 0n ? place - reach : Math.max(0, place - reach);
  return [first, Math.min(row.stones.length, place + reach + 1) - first];
}

/**
 * @param {Row} row
 * @param {number} reach
 * @param {Mover} move
 */
function markACell(row, reach, move) {
  row.element.classList.add("strip");
  row.stones.forEach((cell, i) => Object.assign(cell, {
    ariaLabel: cell.ariaLabel?.replace("Stone", "Cell"), disabled: false, onclick: () => move(leaving(row, around(row, i, reach))),
  }));
  return [note("Click a cell to mark it.")];
}

/**
 * Lets neighbours be taken out of a row, or the row be split.
 * @param {Row} row
 * @param {[number, number][]} cuts
 * @param {Mover} move
 */
function cutTheRow(row, cuts, move) {
  const { length } = row.stones;
  const offered = new Set(cuts.map(String));
  const splits = cuts.some(([, count]) => count === 0);
  // Where nothing is taken from the middle, a stone stands for all after it, as in a plain heap.
  const byEnd = splits && cuts.every(([first, count]) => count === 0 || first === 0 || first + count === length);
  const usual = byEnd ? "Choose a stone, and with it all after it." : "Choose stones that are neighbours.";
  const advice = note(usual);
  /** @type {number[]} */
  let chosen = [];
  const take = button("Take the chosen stones", () => move(leaving(row, [chosen[0], chosen.length])), "primary");
  const split = button(byEnd ? "Split them off" : "Split before it", () => move(leaving(row, [chosen[0], 0])));
  /** @param {number[]} places */
  const choose = (places) => {
    chosen = places.toSorted((a, b) => a - b);
    press(row, (place) => chosen.includes(place));
    const apart = chosen.some((place, i) => place !== chosen[0] + i);
    take.disabled = apart || !offered.has(`${chosen[0]},${chosen.length}`);
    split.disabled = !offered.has(`${chosen[0]},0`) || !byEnd && chosen.length > 1;
    if (apart) advice.textContent = "These stones are not neighbours, so they cannot be taken in one move.";
    else advice.textContent = chosen.length > 0 && take.disabled && split.disabled ? "The rules do not let you take just these." : usual;
  };
  row.stones.forEach((stone, i) => {
    const tail = row.stones.map((_, place) => place).slice(i);
    stone.disabled = !cuts.some(([first, count]) => (byEnd ? first === i && (count === 0 || count === tail.length) : first <= i && i < first + Math.max(1, count)));
    if (byEnd) stone.onclick = () => choose(chosen[0] === i ? [] : tail);
    else stone.onclick = () => choose(chosen.includes(i) ? chosen.filter((place) => place !== i) : [...chosen, i]);
  });
  choose([]);
  return [cuts.some(([, count]) => count > 0) && take, splits && split, advice];
}
