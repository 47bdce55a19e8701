// The rule editor: a text area with line numbers, one of which may be at fault.

import { find, make } from "./dom.js";
import { usesRules } from "./state.js";

const editor = find("#editor", HTMLElement);
const text = find("#rules", HTMLTextAreaElement);
const gutter = find("#gutter", HTMLElement);
const fault = find("#fault", HTMLElement);

/**
 * Brings the editor up to date, with a fault at a line or with none.
 * @param {number} line
 * @param {string} message
 */
export function showEditor(line = 0, message = "") {
  editor.hidden = !usesRules();
  const lines = text.value.split("\n");
  text.rows = Math.max(8, lines.length + 1);
  text.ariaInvalid = String(line > 0);
  gutter.replaceChildren(...lines.map((_, i) => make("div", { className: i + 1 === line ? "at-fault" : "" }, String(i + 1))));
  fault.hidden = line === 0;
  fault.textContent = message;
}

// Enter keeps the indentation. Tab is left alone, as the keyboard's way out.
text.addEventListener("beforeinput", (event) => {
  if (event.inputType !== "insertLineBreak") return;
  const line = text.value.slice(0, text.selectionStart).split("\n").at(-1) ?? "";
  const indent = line.slice(0, line.length - line.trimStart().length) + (line.trimEnd().endsWith(":") ? "    " : "");
  // This is the one way to insert text that the browser's undo knows of.
  if (document.execCommand("insertText", false, `\n${indent}`)) event.preventDefault();
});
