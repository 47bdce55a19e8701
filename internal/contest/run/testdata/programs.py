"""Prints JSON that has random programs, and what brute.py makes them print: python3 programs.py FIRST_SEED COUNT"""
import contextlib
import io
import json
import sys
import tempfile
from random import choice, randint, random, sample, seed

sys.dont_write_bytecode = True
import brute


def amounts():
    return sample(range(1, 7), randint(1, 3))


def some(terms, join=" + "):
    return join.join(sample(terms, randint(1, min(3, len(terms)))))


# Each kind of game returns its rules, and a function that gives a part to ask about. Many are
# built-in games in disguise, since those are answered by other solvers than the search.

def heap():
    return "def moves(n):\n    return " + some([
        f"[n - t for t in {amounts()}]", "[n - K]", "list(range(n))", "[n - t for t in powers(2, n)]", "[n - t * t for t in range(1, isqrt(n) + 1)]",
        "[n // 2] * (n > 0)", "[n - d for d in divisors(n)]", "list(range((n + 1) // 2, n))", "[n - int(c) for c in str(n) if c > '0']",
        "[n - t for t in range(1, K + 1)]", "[parts()] * (n == 3)", "([copies(K, n // 3)] if n > 2 else [])",
    ]), lambda: randint(0, 9)


def splitting():
    t = randint(1, 3)
    return "def moves(n):\n    return " + some([
        f"[parts(k, n - t - k) for t in {amounts()} for k in range(n - t + 1)]", f"[parts(n - {t} - k, k) for k in range(1, n - {t})]",
        f"[n - {t}]", f"([parts()] if n == {t} else [])", "[parts(k, n - k) for k in range(1, n) if 2 * k < n]", "[parts(k, n - K - k) for k in range(n)]",
    ]), lambda: randint(0, 7)


def limited():
    k, swap = randint(1, 3), random() < 0.5
    state = (lambda n, m: f"({m}, {n})") if swap else (lambda n, m: f"({n}, {m})")
    most, kept, first = choice([("m", f"{k} * t", "max(n - 1, 0)"), (f"{k} * m", "t", "n // 3"), ("m - 1", f"{k} * t + 1", "n")])
    return (f"def start(n):\n    return {state('n', first)}\ndef moves{state('n', 'm')}:\n"
            f"    return [{state('n - t', kept)} for t in range(1, min(n, {most}) + 1)]"), lambda: randint(0, 9)


def pair():
    head = choice(["def moves(a, b):\n", "def moves(p):\n    a, b = p\n"])
    legal = choice(["", "", "\ndef legal(a, b):\n    return (a, b) != (1, 5)"])
    return head + "    return " + some([
        "[(x, b) for x in range(a)]", "[(a, y) for y in range(b)]", "[(a - t, b - t) for t in range(1, a + 1)]", "[[a - K, b + 1]]",
        "[(b, a - 1)]", "[parts((x, b), (a - x, b)) for x in range(1, a)]", "[(a - 1, b - 2), (a - 2, b - 1)]",
    ]) + legal, lambda: (randint(0, 3), randint(0, 3))


def row():
    head = choice(["def moves(*a):", "def moves(a):"])
    return head + "\n    return " + some([
        "[a[:i] + (x,) + a[i + 1:] for i in range(len(a)) for x in range(a[i])]", "[a[1:], a[:-1]] * bool(a)",
        "[sorted(a[:i] + (a[i] - K,) + a[i + 1:]) for i in range(len(a))]", "[parts(a[:i], a[i + 1:]) for i in range(len(a)) if a[i] % 2]",
        "[a[:i] + (a[i] + 1, a[i + 1] - 1) + a[i + 2:] for i in range(len(a) - 1) if a[i] < 1 < a[i + 1]]",
    ]), lambda: [randint(0, 3) for _ in range(randint(0, 3))]


def string():
    return choice(["def moves(s):", "def moves(s: str):"]) + "\n    return " + some([
        "[s[:i] + 'bb' + s[i + 2:] for i in range(len(s)) if s[i:i + 2] == 'aa']", "[s[:i] + s[i + 2:] for i in range(len(s) - 1) if s[i] != s[i + 1]]",
        "[parts(s[:i], s[i + K:]) for i in range(len(s) - K + 1) if s[i] == 'a']", "[s.replace(c, '') for c in sorted(set(s))]", "[s[1:][::-1]] * bool(s)",
        "[s[:i] + 'b' + s[i + 1:] for i in range(len(s)) if s[i] == 'a']",
    ]), lambda: "".join(choice("aab") for _ in range(randint(0, 6)))


def collection():
    return "def moves(s):\n    return " + some([
        "[s - {x} for x in sorted(s)]", "[s - {x, x + K} for x in sorted(s) if x + K in s]", "[{y for y in s if x % y} for x in sorted(s)]",
        "[parts({y for y in s if y < x}, {y for y in s if y > x}) for x in sorted(s)]", "[s - {x} | {x // 2} for x in sorted(s) if x > 1]",
    ]), lambda: set(sample([1, 2, 3, 4, 6, 64], randint(1, 4)))


def tree():
    grow = lambda depth: tuple(grow(depth - 1) for _ in range(randint(0, 2) if depth else 0))
    return ("def moves(t):\n    for i, c in enumerate(t):\n        if len(c) < K:\n            yield t[:i] + t[i + 1:]\n"
            "        for d in moves(c):\n            yield t[:i] + (d,) + t[i + 1:]"), lambda: grow(2)


def marked():
    first = choice(["(s, None)", "parts((s[:2], None), (s[2:], 'a'))", "copies(2, (s[:3], None))"])
    return (f"def start(s):\n    return {first}\ndef moves(s, last):\n"
            "    return [(s[:i] + s[i + 1:], c) for i, c in enumerate(s) if c != last]"), lambda: "".join(choice("abc") for _ in range(randint(0, 4)))


def program():
    rules, part = choice([heap, heap, splitting, splitting, limited, pair, row, string, collection, tree, marked])()
    misere, lines = random() < 0.4, []
    for _ in range(8):
        question = choice(["wins", "outcome", "length", "winning_moves", "winning_moves"] + ["value"] * (not misere))
        a, b = repr(part()), repr(part())
        larger = [f"parts({a}, copies({randint(0, 2)}, {b}))", f"parts(copies(2, parts({a}, {b})), {b})"]
        position = choice([a, f"parts({a}, {b})"] + larger * (not misere and question != "length"))  # the others are played out whole
        lines.append(f"    print(plain({question}({position}{choice(['', '', ', k=1', ', k=3'])})))")
    return (f"MISERE = {misere}\nK = param('k', 2)\n{rules}\n"
            "def plain(x):\n    return sorted(x) if isinstance(x, frozenset) else [plain(y) for y in x] if isinstance(x, (list, tuple)) else x\n"
            "def main():\n" + "\n".join(lines) + "\n")


def output(text):
    with tempfile.NamedTemporaryFile("w", suffix=".py") as file, contextlib.redirect_stdout(io.StringIO()) as printed:
        file.write(text)
        file.flush()
        brute.run(file.name)
    return printed.getvalue()


first, count = map(int, sys.argv[1:])
texts = [seed(n) or program() for n in range(first, first + count)]
print(json.dumps([{"Text": text, "Output": output(text)} for text in texts]))
