# Add 1, or take all of an odd heap.
def moves(n):
    return [n + 1] + [0] * (n % 2) if n else []
