# The player to move loses exactly when every count is even.
from random import randint

from lib import Tokens, lines, numbers, run


def make(large, lose, shape):
    a = [2 * x for x in numbers(10**5 if large else 3, 1, 5 * 10**8 if large else 2)]
    a[randint(0, len(a) - 1)] -= not lose
    return lines(len(a), *a)


run(Tokens.sized, lambda a: any(x % 2 for x in a), make, words=("first", "second"))
