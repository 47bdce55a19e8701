# Every second gap, from the right, is a Nim heap.
from itertools import accumulate
from random import randint

from lib import Tokens, lines, numbers, run, shuffled, xor


def solve(p):
    p = [0] + sorted(p)
    return xor(p[i] - p[i - 1] - 1 for i in range(len(p) - 1, 0, -2)) != 0


def make(large, lose, shape):
    gaps = numbers(randint(990, 1000) if large else randint(1, 4), 1, 8 if large else 2)
    return lines(len(gaps), shuffled(accumulate(gaps)))


run(Tokens.sized, solve, make, words=("Georgia will win", "Bob will win"), cases=(20, 20))
