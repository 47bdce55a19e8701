# A gap below the largest member wins; otherwise the parity of the free places decides.
from random import sample

from lib import Tokens, lines, run


def solve(a):
    return a[-1] - a[-2] > 1 or (a[-1] + 1 - len(a)) % 2 == 1


def make(large, lose, shape):
    n = 10**5 if large else 3
    a = sorted(sample(range(10**9 - 1 if large else 7), n))
    if lose or shape % 2:
        a.append(a[-1] + 1)
    return lines(len(a), a)


run(Tokens.sized, solve, make, words=("Alice", "Bob"))
