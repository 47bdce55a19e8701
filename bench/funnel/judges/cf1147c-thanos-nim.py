# The player to move loses exactly when more than half of the heaps are least.
from lib import Tokens, lines, numbers, run, shuffled


def make(large, lose, shape):
    n, least = (50, 7 + shape) if large else (4, 1)
    count = n // 2 + lose
    return lines(n, shuffled([least] * count + numbers(n - count, least + 1, 50 if large else 4)))


run(Tokens.sized, lambda a: 2 * a.count(min(a)) <= len(a), make, words=("Alice", "Bob"))
