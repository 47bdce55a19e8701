# Wythoff's game, in which neither heap may be 2.
def legal(a, b):
    return a != 2 and b != 2

def moves(a, b):
    return ([(x, b) for x in range(a)] + [(a, y) for y in range(b)] +
            [(a - t, b - t) for t in range(1, min(a, b) + 1)])
