# The first player wins if the XOR is zero or the count is even.
from lib import Tokens, lines, nim_loss, numbers, run, xor


def make(large, lose, shape):
    n, top = (999, 2**16 - 1) if large else (5, 7)
    a = numbers(n, 0, top) if lose else nim_loss(n, top) if shape % 2 else numbers(n + 1, 0, top)
    return lines(len(a), a)


run(Tokens.sized, lambda a: xor(a) == 0 or len(a) % 2 == 0, make, words=("true", "false"))
