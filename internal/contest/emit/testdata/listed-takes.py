# Take any amount in a list.
S = param("s", [2, 5])


def moves(n):
    return [n - s for s in S if s <= n]
