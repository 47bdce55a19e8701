# Meant: take 1 to 3.
def moves(n):
    return [n - t for t in range(4)] if n else []
