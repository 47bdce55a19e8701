# Each run of standing pins is a row of Kayles.
from random import choices

from lib import lines, run, table, xor

G = table(300, lambda n, g: [g[i] ^ g[n - k - i] for k in (1, 2) for i in range(n - k + 1)])


def make(large, lose, shape):
    n = 300 if large else 9
    return lines(n, "".join(choices("IX", [[1, 5, 30, 200][shape % 4], 1], k=n)))


run(lambda t: (t.number(), t.word())[1], lambda s: xor(G[len(r)] for r in s.split("X")) != 0, make, words=("WIN", "LOSE"), cases=(20, 1000), tries=8)
