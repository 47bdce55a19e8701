# Every move changes the parity of the coins that face up.
from random import randint

from lib import lines, run, word


def make(large, lose, shape):
    n = randint(1, 100 if large else 8)
    return lines(n, word(n, "UD"))


run(lambda t: (t.number(), t.word())[1], lambda s: s.count("U") % 2 == 1, make, words=("YES", "NO"), cases=(20, 100))
