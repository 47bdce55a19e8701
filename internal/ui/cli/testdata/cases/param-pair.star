K = param("k", 1)

def moves(n):
    return [n - 1, n // (K + 1)] if n else []
