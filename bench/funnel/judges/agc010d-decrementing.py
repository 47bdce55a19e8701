# An odd count of even numbers wins. Otherwise the only hope is to make them all even at once.
from math import gcd
from random import randint

from lib import Tokens, lines, numbers, run, shuffled


def solve(a):
    evens = sum(x % 2 == 0 for x in a)
    if evens % 2 or 1 in a or len(a) - evens > 1:
        return evens % 2 == 1
    g = gcd(*(x - x % 2 for x in a))
    return not solve([x // g for x in a])


def make(large, lose, shape):
    while True:
        a = numbers(randint(99990, 99999) if large else randint(2, 3), 1, 10**8 if large else 3)
        if shape % 2:
            a = shuffled([2 * x for x in a] + [2 * a[0] + 1])
        if gcd(*a) == 1:
            return lines(len(a), a)


run(Tokens.sized, solve, make, words=("First", "Second"))
