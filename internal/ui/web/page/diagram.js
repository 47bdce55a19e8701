// A board of cells or a graph, on which a move is one click or two.

import { make, rove } from "./dom.js";

/**
 * @import {Mover, Pile} from "./board.js"
 * @typedef {{name: string, x: number, y: number, gone?: boolean, role?: string}} Spot
 * @typedef {{rows?: string[], columns?: string[], spots: Spot[], edges?: [number, number][], picks: number}} Diagram
 */

/** @type {Record<string, string>} */
const SIGNS = { poison: "✕", head: "●" };

/**
 * @param {Pile} pile
 * @param {Diagram} diagram
 * @param {Mover} move
 */
export function drawDiagram({ picks = [], hint }, diagram, move) {
  const usable = new Set(picks.flat());
  const spots = diagram.spots.map(({ name, gone, role = "" }) => make("button", {
    type: "button", className: `spot ${role}${gone ? " gone" : ""}${hint?.spots.includes(name) ? " hinted" : ""}`,
    value: name, ariaLabel: `${name} ${role}`.trim(), disabled: !usable.has(name), onclick: () => pick(name),
  }, diagram.rows ? SIGNS[role] : name));
  let first = "";

  /** @param {string} name */
  function pick(name) {
    const whole = picks.find((names) => String(names.toSorted()) === String([first, name].filter(Boolean).sort()));
    if (whole) return move(whole.join(" "));
    first = first === name ? "" : name;
    const partners = first ? new Set(picks.filter((names) => names.includes(first)).flat()) : usable;
    for (const spot of spots) Object.assign(spot, { ariaPressed: String(spot.value === first), disabled: !partners.has(spot.value) });
  }

  const width = diagram.columns?.length ?? spots.length;
  const lines = Array.from({ length: diagram.rows?.length ?? 1 }, (_, y) => spots.slice(y * width, (y + 1) * width));
  rove(lines.map((line) => line.filter((spot) => !spot.disabled)).filter((line) => line.length > 0));
  let advice = diagram.picks === 1 ? "Click a vertex." : "Click an edge, or its two ends.";
  if (diagram.rows) advice = diagram.picks === 1 ? "Click a cell." : "Click a cell, and then one that goes with it.";
  return [
    diagram.rows ? drawCells(diagram, lines) : drawGraph(diagram, spots, hint?.spots ?? [], move),
    picks.length > 0 && make("p", { className: "note" }, advice),
  ];
}

/**
 * @param {Diagram} diagram
 * @param {HTMLElement[][]} lines
 */
function drawCells({ rows = [], columns = [] }, lines) {
  return make("div", { className: "scroller" }, make("table", { className: "grid" },
    make("tr", {}, make("td"), ...columns.map((name) => make("th", { scope: "col" }, name))),
    ...lines.map((line, y) => make("tr", {}, make("th", { scope: "row" }, rows[y]), ...line.map((cell) => make("td", {}, cell))))));
}

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 */
function shape(tag, attributes) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/**
 * @param {Diagram} diagram
 * @param {HTMLElement[]} buttons
 * @param {string[]} hinted
 * @param {Mover} move
 */
function drawGraph({ spots, edges = [], picks }, buttons, hinted, move) {
  // The picture is as high as the graph, so a path is a strip and not a square.
  const top = Math.min(...spots.map((spot) => spot.y));
  const height = Math.max(0.01, ...spots.map((spot) => spot.y - top));
  const picture = shape("svg", { viewBox: `0 ${top} 1 ${height}`, "aria-hidden": "true" });
  /** @type {Map<string, number>} */
  const drawn = new Map();
  for (const ends of edges) {
    const [a, b] = ends.toSorted((i, j) => i - j).map((i) => spots[i]);
    const names = `${a.name} ${b.name}`;
    const repeats = drawn.get(names) ?? 0;
    drawn.set(names, repeats + 1);
    const d = curve(a, b, repeats);
    const edge = shape("g", { class: hinted.length === 2 && String(hinted.toSorted()) === String([a.name, b.name].sort()) ? "edge hinted" : "edge" });
    edge.append(shape("path", { d }));
    if (picks === 2) {
      edge.append(shape("path", { d, class: "target" }));
      edge.addEventListener("click", () => move(names));
    }
    picture.append(edge);
  }
  spots.forEach(({ x, y }, i) => Object.assign(buttons[i].style, { left: `${100 * x}%`, top: `${100 * (y - top) / height}%` }));
  const graph = make("div", { className: "graph" }, picture, ...buttons);
  graph.style.minWidth = `${roomFor(spots)}rem`;
  return make("div", { className: "scroller" }, graph);
}

/**
 * Returns the width in rem at which no two vertices overlap.
 * @param {Spot[]} spots
 */
function roomFor(spots) {
  const closest = spots.reduce((least, a, i) => spots.slice(0, i).reduce((d, b) => Math.min(d, Math.hypot(a.x - b.x, a.y - b.y) || 1), least), 1);
  return Math.min(200, 2.3 / closest);
}

/**
 * Returns the path of an edge, which bends aside from those before it between the same ends.
 * @param {Spot} a
 * @param {Spot} b
 * @param {number} repeats
 */
function curve(a, b, repeats) {
  if (a === b) {
    const size = 0.16 + 0.05 * repeats;
    return `M${a.x} ${a.y}c${-size} ${-size} ${size} ${-size} 0 0`;
  }
  const bend = 0.2 * Math.ceil(repeats / 2) * (repeats % 2 ? 1 : -1);
  return `M${a.x} ${a.y}Q${(a.x + b.x) / 2 + bend * (b.y - a.y)} ${(a.y + b.y) / 2 - bend * (b.x - a.x)} ${b.x} ${b.y}`;
}
