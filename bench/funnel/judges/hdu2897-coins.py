# The losses are those from 1 to p, modulo p + q.
from lib import lines, numbers, run


def make(large, lose, shape):
    top = 65535 if large else 30
    return lines(numbers(1, 1, top) + sorted(numbers(2, 1, top // (2 + shape % 30))))


run(lambda t: t.numbers(3), lambda c: not 0 < c[0] % (c[1] + c[2]) <= c[1], make, words=("WIN", "LOST"), cases=(20, 10**4), end="")
