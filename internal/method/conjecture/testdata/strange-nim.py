# AtCoder ARC091 F, Strange Nim: take between 1 and n // k.
K = param("k", 3)

def moves(n):
    return [n - t for t in range(1, n // K + 1)]
