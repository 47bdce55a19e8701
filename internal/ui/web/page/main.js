// The page: whenever a field changes, the current view is asked for again.

import { code, pattern, plot, solve } from "./answers.js";
import { abandon, Failure, REPLACED } from "./api.js";
import { play } from "./board.js";
import { copy, find, make, rove } from "./dom.js";
import { showEditor } from "./editor.js";
import { get, load, RULES, save, set } from "./state.js";
import { grid, table } from "./tables.js";

/**
 * @typedef {(Node | string | false | null | undefined)[]} Content
 * @typedef {object} Page What a view may do to the page.
 * @property {(content: Content) => void} show Replaces the result.
 * @property {(work: () => Promise<void>) => Promise<boolean>} attempt Runs work, and shows its failure.
 * @typedef {{group: string, title: string, game: string, position: string, about: string}} Example
 */

/** @type {Map<string, (page: Page) => Promise<Content>>} */
const views = new Map(Object.entries({ solve, play, table, grid, plot, pattern, code }));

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
    error.hidden = true;
    showEditor();
    panel.ariaBusy = "true";
    try {
      await work();
    } catch (failure) {
      if (failure === REPLACED) return true;
      if (!(failure instanceof Failure)) throw failure;
      showFailure(failure, work);
    }
    panel.ariaBusy = "false";
    return error.hidden === true;
  },
};

/**
 * @param {Failure} failure
 * @param {() => Promise<void>} work
 */
function showFailure({ message, kind, line }, work) {
  showEditor(line, message);
  find("#error-text", HTMLElement).textContent = line ? `There is a problem in line ${line} of the rules.` : inWordsOfPage(message);
  retry.hidden = kind === "bad input" || kind === "out of reach";
  retry.onclick = () => page.attempt(work);
  error.hidden = false;
}

/**
 * Names the field that stands for a flag, where a message names the flag.
 * @param {string} message
 */
function inWordsOfPage(message) {
  const fields = new Map(Object.entries({
    conjecture: "“Allow patterns that have no proof”", misere: "“Misère”", outcomes: "“Who wins”", from: "“From”",
    to: get("view") === "code" ? "“Largest heap”" : "“To”", wrap: "“Fold in rows of”",
    timeout: "the server’s --timeout", memory: "the server’s --memory",
  }));
  return message.replace(/(?<![^\s(])--([a-z]+)/g, (flag, name) => fields.get(name) ?? flag);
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
  const example = examples.find(({ game }) => game === get("game").trim());
  menu.value = example?.game ?? "";
  find("#about", HTMLElement).textContent = example?.about ? `${example.about}.` : "";
  showEditor();
}

async function refresh() {
  clearTimeout(pause);
  reflect();
  save();
  const view = /** @type {(page: Page) => Promise<Content>} */ (views.get(get("view")));
  // An old answer must not stand beside a new question.
  if (!await page.attempt(async () => page.show(await view(page)))) result.replaceChildren();
}

let pause = 0;

/** @param {Event} event */
function edited({ target }) {
  const name = target instanceof Element && target.getAttribute("name");
  if (!name) return;
  if (["game", "position", "rules", "misere", "first"].includes(name)) set("moves", "");
  abandon();
  panel.ariaBusy = "true";
  reflect();
  clearTimeout(pause);
  pause = setTimeout(refresh, target.matches("select, [type=checkbox]") ? 0 : 350);
}

for (const [label, group] of Map.groupBy(examples, (example) => example.group)) {
  menu.append(make("optgroup", { label }, ...group.map(({ game, title }) => make("option", { value: game }, title))));
}
menu.append(make("option", { value: "", hidden: true }, "As written below"));
menu.onchange = () => {
  const example = /** @type {Example} */ (examples.find(({ game }) => game === menu.value));
  for (const [name, value] of Object.entries({ game: example.game, position: example.position, moves: "", cell: "" })) set(name, value);
  refresh();
};
for (const tab of tabs) {
  tab.onclick = () => {
    set("view", tab.value);
    result.replaceChildren();
    refresh();
  };
}
const share = find("#share", HTMLButtonElement);
share.onclick = () => {
  save();
  copy(share, location.href);
};
find("main", HTMLElement).addEventListener("input", edited);
addEventListener("hashchange", () => {
  load();
  refresh();
});

load();
rove([tabs], tabs.find((tab) => tab.value === get("view")));
refresh();
