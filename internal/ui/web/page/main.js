// The page: whenever a field changes, the current view is asked for again.

import { code, plot, solve } from "./answers.js";
import { abandon, Failure, REPLACED } from "./api.js";
import { play, recallMoves } from "./board.js";
import { copy, find, make, reveal, rove } from "./dom.js";
import { showEditor } from "./editor.js";
import { pattern } from "./patterns.js";
import { printed, problem } from "./problem.js";
import { get, keepDraft, labelOf, link, load, restore, RULES, save, set } from "./state.js";
import { grid, table } from "./tables.js";

/**
 * @typedef {(Node | string | false | null | undefined)[]} Content
 * @typedef {object} Page What a view may do to the page.
 * @property {(content: Content) => void} show Replaces the result.
 * @property {(work: () => Promise<void>) => Promise<boolean>} attempt Runs work, and shows its failure.
 * @property {() => boolean} busy Whether the result is about to be replaced.
 * @property {(change: () => void) => void} step Changes the state in a way that Back undoes.
 * @property {(failure: Failure) => string} word Returns a failure's message.
 * @typedef {{group: string, title: string, game: string, position: string, about: string}} Example
 */

/** @type {Map<string, (page: Page) => Promise<Content>>} */
const views = new Map(Object.entries({ solve, play, table, grid, plot, pattern, code, problem }));

const panel = find("#panel", HTMLElement);
const result = find("#result", HTMLElement);
const error = find("#error", HTMLElement);
const retry = find("#retry", HTMLButtonElement);
const menu = find("#examples", HTMLSelectElement);
const tabs = [...find("#tabs", HTMLElement).querySelectorAll("button")];

/** @type {Example[]} */
const examples = [
  ...await (await fetch("api/games")).json(),
  { group: "Your own game", title: "Write the rules", game: RULES, position: "18", about: "" },
];

/** @type {Page} */
const page = {
  show(content) {
    // The keyboard keeps its place when what had the focus is drawn anew.
    const focused = result.contains(document.activeElement) ? document.activeElement : null;
    result.replaceChildren(make("div", {}, ...content));
    const heir = focused && (focused.id && document.getElementById(focused.id) || document.getElementById("turn"));
    if (heir) heir.focus({ preventScroll: true });
  },

  async attempt(work) {
    const working = panel.contains(document.activeElement);
    error.hidden = true;
    showEditor();
    setBusy(true);
    try {
      await work();
    } catch (failure) {
      if (failure === REPLACED) return true;
      if (!(failure instanceof Failure)) throw failure;
      showFailure(failure, work);
    }
    setBusy(false);
    if (working || !error.hidden && !retry.hidden) keepFocus();
    return error.hidden === true;
  },

  busy: () => panel.ariaBusy === "true",
  step,
  word: inWordsOfPage,
};

/** @param {boolean} busy */
function setBusy(busy) {
  panel.ariaBusy = String(busy);
  const gist = error.hidden ? result.querySelector("h2") : find("#error-text", HTMLElement);
  find("#peek", HTMLElement).textContent = busy ? "" : gist?.textContent ?? "";
  for (const control of result.querySelectorAll(".hand-over")) control.toggleAttribute("disabled", busy);
}

/** Gives the keyboard a new place if its control has been hidden or switched off. */
function keepFocus() {
  const focused = document.activeElement;
  if (focused && focused !== document.body && focused.checkVisibility() && !focused.matches(":disabled")) return;
  const heirs = [retry, document.getElementById("turn"), ...tabs.filter((tab) => tab.ariaSelected === "true")];
  heirs.find((heir) => heir?.checkVisibility())?.focus({ preventScroll: true });
}

/**
 * @param {Failure} failure
 * @param {() => Promise<void>} work
 */
function showFailure(failure, work) {
  const { message, kind, line } = failure;
  const inRules = line && kind === "bad input"; // a limit is met at some line too, but is no fault of it
  if (inRules) showEditor(line, message);
  find("#error-text", HTMLElement).textContent = inRules ? `There is a problem in line ${line} of the rules.` : inWordsOfPage(failure);
  retry.hidden = kind === "bad input" || kind === "out of reach";
  retry.onclick = () => page.attempt(work);
  find("#error-output", HTMLElement).replaceChildren(...failure.output ? ["Printed before that:", printed(failure.output)] : []);
  error.hidden = false;
  if (!document.activeElement?.matches("#setup *")) reveal(error);
}

/**
 * Names fields by their labels, where a message names a key or a flag.
 * @param {Failure} failure
 */
function inWordsOfPage({ message, key }) {
  const label = key && labelOf(key);
  const text = label ? `${label}: ${message.replace(new RegExp(`^${key}: `), "")}` : message;
  return text.replace(/(?<![^\s(])--([a-z]+)/g, (flag, name) => labelOf(name) ?? flag);
}

/** Makes the fixed parts of the page agree with the state. */
function reflect() {
  if (!views.has(get("view"))) set("view", "solve");
  for (const tab of tabs) {
    const selected = tab.value === get("view");
    tab.ariaSelected = String(selected);
    if (selected) panel.ariaLabel = tab.textContent;
  }
  for (const controls of panel.querySelectorAll("[data-view]")) {
    controls.toggleAttribute("hidden", controls.getAttribute("data-view") !== get("view"));
  }
  const example = examples.find(({ game }) => game === get("game").trim().replace("rules.star", RULES));
  menu.value = example?.game ?? "";
  find("#about", HTMLElement).textContent = example?.about ? `${example.about}.` : "";
  showEditor();
}

/** @param {boolean} step Whether Back should return to the state before. */
async function refresh(step = false) {
  clearTimeout(pause);
  reflect();
  save(step);
  const view = /** @type {(page: Page) => Promise<Content>} */ (views.get(get("view")));
  // An old answer must not stand beside a new question.
  if (!await page.attempt(async () => page.show(await view(page)))) result.replaceChildren();
}

let pause = 0;

/** The field that is being typed in. A run of edits in it is one step of the history. */
let typing = "";

/** @param {Event} event */
function edited({ target }) {
  const name = target instanceof Element && target.getAttribute("name");
  if (!name) return;
  recallMoves();
  abandon();
  setBusy(true);
  reflect();
  keepDraft();
  clearTimeout(pause);
  pause = setTimeout(() => {
    refresh(name !== typing && ["game", "position", "first"].includes(name));
    typing = name;
  }, target.matches("select, [type=checkbox]") ? 0 : 350);
}

/** @param {() => void} change What the user has chosen, which Back undoes. */
function step(change) {
  if (page.busy()) save(); // what was typed a moment ago belongs to the step before
  change();
  recallMoves();
  typing = "";
  refresh(true);
}

for (const [label, group] of Map.groupBy(examples, (example) => example.group)) {
  menu.append(make("optgroup", { label }, ...group.map(({ game, title }) => make("option", { value: game }, title))));
}
menu.append(make("option", { value: "", hidden: true }, "As written below"));
menu.onchange = () => step(() => {
  const example = /** @type {Example} */ (examples.find(({ game }) => game === menu.value));
  for (const [name, value] of Object.entries({ game: example.game, position: example.position, cell: "" })) set(name, value);
});
for (const tab of tabs) {
  tab.onclick = () => step(() => {
    set("view", tab.value);
    result.replaceChildren();
  });
}
const share = find("#share", HTMLButtonElement);
share.onclick = () => copy(share, link());
find("main", HTMLElement).addEventListener("input", edited);
addEventListener("hashchange", () => {
  load();
  recallMoves(true);
  typing = "";
  refresh();
});

restore();
recallMoves(true);
rove([tabs], tabs.find((tab) => tab.value === get("view")));
refresh();
