# The losses are 1, the powers of two from 4, and twice an odd prime.
from math import isqrt
from random import randint

from lib import Tokens, run


def solve(n):
    if n & (n - 1) == 0:
        return n == 2
    return n % 4 != 2 or any(n // 2 % d == 0 for d in range(3, isqrt(n // 2) + 1, 2))


def make(large, lose, shape):
    bits = 29 if large else 6
    return str([2 ** randint(0, bits), 4 * randint(0, 2 ** (bits - 2)) + 2, randint(1, 2**bits)][shape % 3])


run(Tokens.number, solve, make, words=("Ashishgup", "FastestFinger"), cases=(20, 100))
