# If there is a first move, play ends at 0, 1, ..., n - 1.
from collections import Counter
from random import sample

from lib import Tokens, lines, run, shuffled


def solve(a):
    counts = Counter(a)
    if len(counts) < len(a) - 1 or any(c == 2 and (x == 0 or x - 1 in counts) for x, c in counts.items()):
        return False
    return (sum(a) - len(a) * (len(a) - 1) // 2) % 2 == 1


def make(large, lose, shape):
    a = sample(range(1, 10**9 if large else 7), 10**5 - 2 if large else 2)
    a += [a[0], a[0] - 1][:shape % 2 + (lose and shape % 2)]
    return lines(len(a), shuffled(a))


run(Tokens.sized, solve, make, words=("sjfnb", "cslnb"))
