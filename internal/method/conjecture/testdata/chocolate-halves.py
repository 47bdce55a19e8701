# Cut a bar along a line and eat the larger piece.
def legal(a, b):
    return a >= 1 and b >= 1

def moves(a, b):
    return [(x, b) for x in range(1, a // 2 + 1)] + [(a, y) for y in range(1, b // 2 + 1)]
