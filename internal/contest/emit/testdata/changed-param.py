# The list of takes is changed after it is made.
TAKES = [1, 2]
TAKES.append(param("k", 3))


def moves(n):
    return [n - t for t in TAKES]
