# Heaps 2 and 3 lead to each other, or to a heap that wins.
def moves(n):
    return [[], [0], [1, 3], [2]][n] if n < 4 else []
