# The player to move loses exactly when the heaps differ by at most 1.
from random import randint

from lib import lines, run


def make(large, lose, shape):
    x = randint(3, 10**18 - 3 if large else 20)
    return lines([x, x + randint(-3, 3)])


run(lambda t: t.numbers(2), lambda p: abs(p[0] - p[1]) > 1, make, words=("Alice", "Brown"))
