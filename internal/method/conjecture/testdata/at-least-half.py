# Take at least half of the heap.
def moves(n):
    return [m for m in range(n // 2 + 1) if m < n]
