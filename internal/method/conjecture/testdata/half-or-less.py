# UVa 1482, Playing With Stones: take at least one stone and at most half.
def moves(n):
    return [n - t for t in range(1, n // 2 + 1)]
