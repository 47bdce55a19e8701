def moves(n):
    return [0, n - 1, n + 1] if n else []
