# Nim on three heaps, as one part.
def moves(a, b, c):
    return [(x, b, c) for x in range(a)] + [(a, x, c) for x in range(b)] + [(a, b, x) for x in range(c)]
