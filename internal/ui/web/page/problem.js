// The view of a whole problem: what its main prints, why, and a program to submit.

import { basisLine, submission } from "./answers.js";
import { ask, Failure } from "./api.js";
import { announce, button, copy, handOver, make } from "./dom.js";
import { statement } from "./patterns.js";
import { get, RULES, set, usesRules } from "./state.js";

/**
 * @import {Basis} from "./api.js"
 * @import {Content, Page} from "./main.js"
 */

const EXAMPLE = {
  game: RULES,
  position: "1,1,3",
  rules: `# Take any amount from the first heap.
def moves(a):
    if not a:
        return []
    rest = a[1:]
    fewer = [(x,) + rest for x in range(1, a[0])]
    return fewer + [rest]

def main():
    for _ in range(int(input())):
        input()
        a = list(map(int, input().split()))
        print("First" if wins(a) else "Second")
`,
  input: "3\n3\n2 5 4\n4\n1 1 1 1\n5\n1 1000000000 7 999999999 3\n",
};

const QUESTION = /\b(wins|outcome|value|length|winning_moves)\s*\(/;
const MOST_SHOWN = 100_000;

/**
 * Each section is shown as it arrives, since the later ones may take longer.
 * @param {Page} page
 */
export async function problem(page) {
  if (!usesRules() || !QUESTION.test(get("rules"))) return introduction(page);
  if (!get("input").trim()) return [make("p", {}, "Paste the judge’s input above.")];
  const game = get("game"), sample = get("input");
  /** @type {{output: string, basis: Basis}} */
  const run = await ask("run", { game, input: sample });
  announce("The problem has been run.");
  /** @type {Content} */
  const content = [
    make("h2", { className: "section" }, "Output"),
    printed(run.output),
    make("div", { className: "controls" }, handOver("Copy the output", (source) => copy(source, run.output)), basisLine(run.basis)),
  ];
  const sections = {
    Pattern: async () => statement(await ask("pattern", { game, sample }), "p"),
    Submission: async () => submission(await ask("emit", { game, sample, lang: "python" })),
  };
  for (const [title, fill] of Object.entries(sections)) {
    page.show(content);
    content.push(make("h2", { className: "section" }, title));
    try {
      content.push(...await fill());
    } catch (failure) { // the other sections still stand
      if (!(failure instanceof Failure)) throw failure;
      content.push(make("p", { className: "note" }, page.word(failure)));
      if (failure.kind === "cancelled") break;
    }
  }
  return content;
}

/** @param {string} output */
export function printed(output) {
  return make("pre", { id: "output", tabIndex: 0 }, output.length > MOST_SHOWN ? `${output.slice(0, MOST_SHOWN)}\n…` : output);
}

/** @param {Page} page */
function introduction(page) {
  /** @param {Record<string, string>} values */
  const choose = (values) => () => page.step(() => Object.entries(values).forEach(([name, value]) => set(name, value)));
  return [
    make("p", {}, "A problem is your rules with a ", make("code", {}, "main()"), " that reads the judge’s input, asks ",
      make("code", {}, "wins(position)"), " and prints the answer."),
    make("div", { className: "controls" },
      button("Show an example", choose(EXAMPLE), "primary"),
      !usesRules() && button("Write the rules", choose({ game: RULES }))),
    make("p", { className: "note" }, "The example takes the place of your rules. Back brings them back."),
  ];
}
