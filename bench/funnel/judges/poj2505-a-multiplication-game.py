# Stan multiplies by 9 and Ollie by 2.
from random import randint

from lib import Tokens, run


def solve(n):
    while n > 18:
        n = -(-n // 18)
    return n <= 9


def make(large, lose, shape):
    return str(randint(2, 2 ** randint(2, 32 if large else 9) - 1))


run(Tokens.number, solve, make, words=("Stan wins.", "Ollie wins."), cases=(20, 1000), end="")
