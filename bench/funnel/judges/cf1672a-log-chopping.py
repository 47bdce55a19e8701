# Every game has sum - n moves.
from random import randint

from lib import Tokens, lines, numbers, run


def make(large, lose, shape):
    n = randint(1, 50 if large else 3)
    return lines(n, numbers(n, 1, 50 if large else 4))


run(Tokens.sized, lambda a: (sum(a) - len(a)) % 2 == 1, make, words=("errorgorn", "maomao90"), cases=(20, 100))
