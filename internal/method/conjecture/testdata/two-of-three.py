# Moore's Nim: take from one or two of three heaps.
def moves(a, b, c):
    return ([(x, y, c) for x in range(a + 1) for y in range(b + 1) if x + y < a + b] +
            [(x, b, z) for x in range(a + 1) for z in range(c)] +
            [(a, y, z) for y in range(b) for z in range(c)])
