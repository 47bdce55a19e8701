# The player to move wins exactly when some card comes an odd number of times.
from collections import Counter
from random import randint

from lib import Tokens, lines, paired, run


def make(large, lose, shape):
    n, top = (10**5, 10**5) if large else (6, 4)
    a = paired(n, 1, top)
    if not lose:
        a[0] = randint(1, top)
    return lines(n, a)


run(Tokens.sized, lambda a: any(c % 2 for c in Counter(a).values()), make, words=("Conan", "Agasa"))
