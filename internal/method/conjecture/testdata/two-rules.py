# Take 1, 3 or 4 from the first heap, or at most half of the second.
def moves(a, b):
    return [(a - t, b) for t in [1, 3, 4]] + [(a, b - t) for t in range(1, b // 2 + 1)]
