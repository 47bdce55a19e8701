// Small helpers for the document. Text only ever enters it as text nodes.

/**
 * Makes an element.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Node | string | false | null | undefined)} children Those that are false or absent are left out.
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter((child) => typeof child === "string" || child instanceof Node));
  return element;
}

/**
 * Returns an element that the page is known to have.
 * @template {Element} Kind
 * @param {string} selector
 * @param {new () => Kind} kind
 * @returns {Kind}
 */
export function find(selector, kind) {
  const element = document.querySelector(selector);
  if (!(element instanceof kind)) throw new Error(`the page has no ${selector}`);
  return element;
}

/**
 * @param {string} text
 * @param {() => void} onclick
 * @param {string} className
 */
export function button(text, onclick, className = "") {
  return make("button", { type: "button", onclick, className }, text);
}

/**
 * Makes a button that hands over the answer, and is off while a new one is awaited.
 * @param {string} text
 * @param {(source: HTMLButtonElement) => void} onclick
 * @param {string} className
 */
export function handOver(text, onclick, className = "") {
  const source = button(text, () => onclick(source), `hand-over ${className}`);
  return source;
}

/**
 * @param {string} name
 * @param {string} href A data URL.
 */
export function download(name, href) {
  make("a", { href, download: name }).click();
}

/** @param {Element} element */
export function reveal(element) {
  element.scrollIntoView({ block: "nearest" });
}

/** @param {string} text What a screen reader should say. */
export function announce(text) {
  find("#announcer", HTMLElement).textContent = text;
}

/**
 * Cuts the middle out of long numbers.
 * @param {string} text
 */
export function brief(text) {
  return text.replace(/\d{41,}/g, (n) => `${n.slice(0, 8)}…${n.slice(-8)} (${n.length} digits)`);
}

/**
 * Makes rows of buttons one stop of the Tab key, within which the arrows move.
 * @param {HTMLElement[][]} rows
 * @param {HTMLElement | undefined} first The button that Tab stops at.
 */
export function rove(rows, first = rows.flat()[0]) {
  let stop = first;
  rows.forEach((row, y) => row.forEach((element, x) => {
    element.tabIndex = element === first ? 0 : -1;
    element.addEventListener("focus", () => {
      if (stop) stop.tabIndex = -1;
      (stop = element).tabIndex = 0;
    });
    element.addEventListener("keydown", (event) => {
      /** @param {HTMLElement[] | undefined} other */
      const level = (other) => other?.[Math.min(x, other.length - 1)];
      const target = {
        ArrowLeft: row[x - 1], ArrowRight: row[x + 1], Home: row[0], End: row.at(-1),
        ArrowUp: level(rows[y - 1]), ArrowDown: level(rows[y + 1]),
      }[event.key];
      if (target && !event.altKey && !event.metaKey) {
        event.preventDefault();
        target.focus();
      }
    });
  }));
}

/**
 * Copies text, and says on the button whether that worked.
 * @param {HTMLButtonElement} source
 * @param {string} text
 */
export async function copy(source, text) {
  const label = (source.dataset.label ??= source.textContent);
  try {
    await navigator.clipboard.writeText(text);
    source.textContent = "Copied";
  } catch {
    source.textContent = "The browser does not allow copying";
  }
  announce(source.textContent);
  setTimeout(() => (source.textContent = label), 2000);
}
