# An even number of logs loses. An odd number wins if a log can be gnawed at all.
from math import isqrt
from random import randint

from lib import lines, run


def solve(case):
    n, m, k = case
    return n % 2 == 1 and any(m % d == 0 and any(k <= p < m for p in (d, m // d)) for d in range(1, isqrt(m) + 1))


def make(large, lose, shape):
    top = 10**9 if large else 12
    m = randint(1, top)
    return lines([randint(1, top if large else 4) | shape % 2, m, randint(1, m // 3 + 1)])


run(lambda t: t.numbers(3), solve, make, words=("Timur", "Marsel"))
