# Turn over a head, and at most two coins to its left.
def moves(n):
    if n == 0:
        return []
    return list(range(n)) + [parts(a, b) for a in range(1, n) for b in range(1, a)]
