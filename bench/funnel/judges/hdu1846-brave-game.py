# The multiples of m + 1 lose.
from random import randint

from lib import lines, run


def make(large, lose, shape):
    top = 10**9 if large else 30
    m = randint(1, 10 ** randint(1, 8) if large else 6)
    return lines([randint(1, top // (m + 1)) * (m + 1) if lose else randint(1, top), m])


run(lambda t: t.numbers(2), lambda c: c[0] % (c[1] + 1) > 0, make, words=("first", "second"), cases=(20, 10**5))
