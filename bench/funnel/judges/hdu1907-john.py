# Misère Nim is Nim, unless every heap is 1.
from random import randint

from lib import Tokens, lines, nim_loss, numbers, run, xor


def make(large, lose, shape):
    n, top = (randint(40, 47), 4747) if large else (randint(2, 4), 3)
    return lines(n, [1] * n if shape % 3 == 0 else nim_loss(n, top) if lose else numbers(n, 1, top))


run(Tokens.sized, lambda a: (xor(a) == 0) == (max(a) == 1), make, words=("John", "Brother"), cases=(20, 474))
