# HDU 2147, kiki's game: a king moves towards the corner.
def moves(a, b):
    return [(a - 1, b), (a, b - 1), (a - 1, b - 1)]
