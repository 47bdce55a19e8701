S = param("S", [1])

def moves(n):
    return [n - s for s in S]
