# Codeforces 2004E, Not a Nim Problem: take an amount that is coprime to the heap.
def moves(n):
    return [n - t for t in range(1, n + 1) if gcd(n, t) == 1]
