# SDOI 2009, E&D: throw one pile away and split the other in two.
def legal(a, b):
    return a >= 1 and b >= 1

def moves(a, b):
    return [(i, n - i) for n in [a, b] for i in range(1, n // 2 + 1)]
