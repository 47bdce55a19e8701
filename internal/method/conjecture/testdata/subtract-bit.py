# Clear one bit of the heap, or two.
def moves(n):
    ones = [p for p in powers(2, n) if n & p]
    return [n - (p | q) for p in ones for q in ones]
