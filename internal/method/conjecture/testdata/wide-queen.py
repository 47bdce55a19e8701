# HDU 6869, Slime and Stones: Wythoff's game in which the two takes may differ by k.
K = param("k", 1)

def moves(a, b):
    return ([(x, b) for x in range(a)] + [(a, y) for y in range(b)] +
            [(a - s, b - t) for s in range(1, a + 1) for t in range(max(1, s - K), min(b, s + K) + 1)])
