# Take twice an amount in a list.
S = param("s", [2, 5])


def moves(n):
    return [n - 2 * s for s in S]
