// Requests, one at a time: a new one cancels the last.

import { find } from "./dom.js";
import { common } from "./state.js";

/**
 * @typedef {"computed" | "proved" | "conjectured"} Basis
 * @typedef {{part: number, from: string, to: string[], copies?: string, take?: string, at?: string[]}} Move
 * @typedef {{unit: string, done: string, total: string}} Progress
 */

/** An answer that the server could not give. */
export class Failure extends Error {
  /** @param {{error: string, kind: string, line?: number, key?: string, output?: string}} object */
  constructor({ error, kind, line, key, output }) {
    super(error);
    this.kind = kind;
    this.line = line;
    this.key = key;
    this.output = output;
  }
}

/** What ends a request when another has taken its place. */
export const REPLACED = Symbol("replaced");

const busy = find("#busy", HTMLElement);
const bar = find("#progress", HTMLProgressElement);
const barText = find("#progress-text", HTMLElement);
let current = new AbortController();

find("#cancel", HTMLButtonElement).onclick = () => current.abort(new Failure({ error: "Cancelled.", kind: "cancelled" }));

/** Ends the request that is under way, if there is one. */
export function abandon() {
  current.abort(REPLACED);
}

/**
 * Returns the object of a route, showing progress while it is awaited.
 * @param {string} route
 * @param {object} keys
 * @returns {Promise<any>}
 */
export async function ask(route, keys) {
  abandon();
  const controller = (current = new AbortController());
  showProgress(null);
  const timer = setTimeout(() => (busy.hidden = false), 300);
  try {
    const response = await fetch(`api/${route}`, {
      method: "POST",
      headers: { "Content-Type": "application/json", Accept: "application/x-ndjson" },
      body: JSON.stringify({ ...common(), ...keys }),
      signal: controller.signal,
    });
    const object = await lastLine(response);
    controller.signal.throwIfAborted();
    if ("error" in object) throw new Failure(object);
    return object;
  } catch (error) {
    controller.signal.throwIfAborted();
    throw error instanceof Failure ? error : new Failure({ error: "The server does not answer. Is grundy serve still running?", kind: "failed" });
  } finally {
    clearTimeout(timer);
    if (current === controller) busy.hidden = true;
  }
}

/** @param {Response} response */
async function lastLine(response) {
  const reader = /** @type {NonNullable<Response["body"]>} */ (response.body).pipeThrough(new TextDecoderStream()).getReader();
  let last, rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = chunk.value.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    for (const line of lines) {
      const object = JSON.parse(line);
      if (object.progress) showProgress(object.progress);
      else last = object;
    }
  }
  return last;
}

/** @param {Progress | null} progress */
function showProgress(progress) {
  const total = Number(progress?.total ?? 0);
  if (progress && total > 0) bar.value = Number(progress.done) / total;
  else bar.removeAttribute("value");
  barText.textContent = progress ? `${Number(progress.done).toLocaleString("en")} ${progress.unit}` : "Working…";
}
